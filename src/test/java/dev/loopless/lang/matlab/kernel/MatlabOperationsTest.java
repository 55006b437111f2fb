package dev.loopless.lang.matlab.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.front.api.EntryCall;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kernels of the benchmark cost in MATLAB what they cost in Matexpr. */
class MatlabOperationsTest {
  @ParameterizedTest
  @CsvSource({
    "kalman_predict6, PORTABLE,",
    "kalman_update9x3, PORTABLE,",
    "arm7, AVX2, position:q",
    "neohookean, PORTABLE, 'energy:X, denergy_dX:X'",
    "quadrotor, PORTABLE, 'next:x, next:u'"
  })
  void withinFivePercent(String name, Target target, @Nullable String jacobians) {
    Options options = Options.DEFAULTS.withTarget(target);
    EntryCall call =
        new EntryCall(null, null, List.of(), List.of(), Stream.ofNullable(jacobians).toList());
    assertThat(
            operations(
                options.withCall(call), MatlabKernelTest.FOLDER.resolve("bench/" + name + ".m")))
        .isLessThanOrEqualTo(
            operations(options, Path.of("src/bench/kernels", name + ".mx")) * 105 / 100);
  }

  private static long operations(Options options, Path file) {
    return new Compiler(options).compile(SourceFile.read(file)).functions().get(0).operations();
  }
}
