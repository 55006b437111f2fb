package dev.loopless.lang.matlab.kernel;
import static org.assertj.core.api.Assertions.assertThat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Compiler;
import dev.loopless.uir.Target;

import org.jspecify.annotations.Nullable;
import java.util.stream.Stream;
import java.nio.file.Path;
import dev.loopless.source.SourceFile;
import dev.loopless.front.api.EntryCall;
import java.util.List;
/** Kernels of the benchmark cost in MATLAB what they cost in Matexpr. */
class MatlabOperationsTest {
  @ParameterizedTest
  @CsvSource({"kalman_predict6,", "kalman_update9x3,", "riccati12x4,", "arm7, position:q", "reproject, 'residual:camera, residual:point'"})
  void withinFivePercent(String name, @Nullable String jacobians) {
    for (Target target : List.of(Target.PORTABLE, Target.AVX2)) {
      Options options = Options.DEFAULTS.withTarget(target);
      EntryCall call = new EntryCall(null, null, List.of(), List.of(), Stream.ofNullable(jacobians).toList());
      assertThat(operations(options.withCall(call), MatlabKernelTest.FOLDER.resolve("bench/" + name + ".m")))
          .as("%s", target)
          .isLessThanOrEqualTo(operations(options, Path.of("src/bench/kernels", name + ".mx")) * 105 / 100);
    }
  }

  private static long operations(Options options, Path file) {
    return new Compiler(options).compile(SourceFile.read(file)).functions().get(0).operations();
  }
}
