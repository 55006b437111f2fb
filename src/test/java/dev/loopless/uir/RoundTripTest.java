package dev.loopless.uir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Matexpr kernels, printed as UIR, are valid and render to the C of their source. */
class RoundTripTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "ekf, portable, f64",
    "ekf, avx512, f32",
    "kalman, avx2, f64",
    "rotations, avx2, f32",
    "rotations, neon, f64"
  })
  void printedUirRendersTheSame(String example, String target, String floats) throws IOException {
    String source = "examples/" + example + ".mx";
    Cli printed =
        Cli.run("explain", "--stage", "uir", "--target", target, "--float", floats, source);
    Cli direct = Cli.run("render", "--target", target, "--float", floats, source);
    Cli indirect =
        Cli.run("render", Files.writeString(folder.resolve("kernels.uir"), printed.out()));
    assertThat(indirect.err()).isEmpty();
    assertThat(indirect.out()).contains("void ").isEqualTo(direct.out());
  }
}
