package dev.loopless.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Host;
import dev.loopless.testing.Cli;
import dev.loopless.uir.Target;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Under a compiler's default flags, what is written rounds as written, and the rest may fuse. */
class FusingTest {
  private static final String AS_WRITTEN =
      """
      @matexpr legs(c::SVector{4}, a::SVector{4}) = c .* c .- a .* a
      @matexpr square(x) = x * x
      @matexpr minus(x, y) = x - y
      @matexpr scaled(x, k, y) = x * x / k - y
      @matexpr doubled(x, y) = (x + x) - y
      @matexpr quarter(x, y) = x / 4 + y
      @matexpr gap(u::SVector{1}, y) = dot(u, u) - y
      """;

  /** Each bit of the exit code is a product that was fused. */
  private static final String MAIN =
      """
      #include <float.h>
      #include "k.h"
      volatile double tenth = 0.1, other = 0.1, hundredth = 0.1 * 0.1;
      volatile double most = DBL_MAX, twice_least = 0x1p-1073, least = 0x1p-1074;
      int main(void) {
        double c[4] = {tenth, tenth, tenth, tenth}, a[4] = {other, other, other, other}, y[4];
        int fused = 0;
        legs(c, a, y), fused |= y[0] != 0 || y[3] != 0;
        square(tenth, y), minus(y[0], hundredth, y), fused |= (y[0] != 0) << 1;
        scaled(tenth, 1, hundredth, y), fused |= (y[0] != 0) << 2;
        doubled(most, most, y), fused |= (y[0] <= DBL_MAX) << 3;
        quarter(twice_least, least, y), fused |= (y[0] != least) << 4;
        gap(tenth, hundredth, y), fused |= (y[0] != 0) << 5;
        return fused;
      }
      """;

  private static final String MAY_FUSE = "@matexpr f(u::SVector{3}, v::SVector{3}) = dot(u, v)";

  private final ScratchFolder workspace = new ScratchFolder();

  @AfterEach
  void removeFiles() {
    workspace.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"portable", "native"})
  void writtenArithmeticSurvivesInlining(String target) {
    assertRounds(CCompiler.local().with("-O3", "-flto").with(Preamble.flags(Host.best())), target);
  }

  @Tag("toolchain")
  @ParameterizedTest
  @CsvSource({
    "clang -O2 -march=native, portable",
    "clang -O2 -march=native, native",
    "g++ -O3 -march=native -flto -std=c++17, portable",
    "g++ -O3 -march=native -flto -std=c++17, native"
  })
  void underOtherCompilers(String compiler, String target) {
    assertRounds(CCompiler.of(compiler), target);
  }

  @Tag("toolchain")
  @ParameterizedTest
  @ValueSource(strings = {"portable", "neon"})
  void onArm(String target) {
    CCompiler cross = CCompiler.of("aarch64-linux-gnu-gcc -O3 -flto -static");
    assertRounds(cross.launchedBy("qemu-aarch64"), target);
  }

  @Tag("toolchain")
  @Test
  void onACortexM4OnlyWhatMayFuseDoes() {
    String gcc = "arm-none-eabi-gcc -O2 -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16";
    assertThat(assembly(gcc, AS_WRITTEN)).contains("vmul.f32").doesNotContainPattern("vfn?m[as]");
    assertThat(assembly(gcc, MAY_FUSE)).contains("vfma.f32");
  }

  @Test
  void productsThatMayFuseAreLeftToTheCompiler() {
    assertThat(compile(MAY_FUSE, "--batch")).content().contains(" * ").doesNotContain("ll_mul");
  }

  @Test
  void deviceCodeUsesTheProductThatNvccNeverFuses() {
    compile(AS_WRITTEN, "--target", Target.CUDA.name());
    assertThat(workspace.path("k.h")).content().contains("__dmul_rn").doesNotContain("x * x");
  }

  private void assertRounds(CCompiler compiler, String target) {
    List<Path> sources =
        List.of(compile(AS_WRITTEN, "--target", target), workspace.write("main.c", MAIN));
    Finished finished = workspace.run(compiler.build(workspace, sources), Duration.ofMinutes(1));
    assertThat(finished.succeeded()).as(finished::failure).isTrue();
  }

  private String assembly(String compiler, String program) {
    String source = compile(program, "--float", "f32").toString();
    List<String> command = CCompiler.of(compiler).with("-S", "-o", "-", source).command();
    return workspace.run(command, Duration.ofMinutes(1)).out();
  }

  private Path compile(String program, String... flags) {
    Path file = workspace.write("k.mx", program);
    assertThat(Cli.run("compile", file, "-o", file.getParent(), flags).err()).isEmpty();
    return workspace.path("k.c");
  }
}
