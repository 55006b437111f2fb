package dev.loopless.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifyTest {
  private static final Path AWKWARD = Path.of("src/test/resources/dev/loopless/verify/awkward.mx");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"portable, f64, col", "native, f32, row"})
  void rightButAwkwardKernelsRaiseNoAlarm(String target, String floatType, String layout) {
    Cli run =
        Cli.run(
            "verify",
            AWKWARD,
            "--target",
            target,
            "--float",
            floatType,
            "--layout",
            layout,
            "--prefix",
            "my_");
    assertThat(run.err()).isEmpty();
    assertThat(run.exitCode()).isZero();
  }

  @Test
  void reportsEachCheck() throws IOException {
    Path file =
        write("cube.mx", "@matexpr function cube(x)\n  deriv(x^3, x)\nend\ncube(0.1)\ncube(2)\n");
    assertThat(Cli.run("verify", file, "--samples", 2).out().lines())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("cube: 2 random inputs and 2 from the file"),
            line ->
                assertThat(line).isEqualTo("  C            8 calls give the interpreter's bits"),
            line -> assertThat(line).isEqualTo("  derivatives  4 numbers agree with the reference"),
            line -> assertThat(line).matches("  f32 .*: median \\de-0[89], worst \\de-0[78] .*"),
            line -> assertThat(line).isEqualTo("no mismatch"));
  }

  /** A shortcut reads the signs of NaNs too, and must be checked where it gives way. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          copysign(1, sqrt(x))                         | ; 2 have no defined result
          copysign(1, sqrt(x)) * copysign(1, -sqrt(x)) | ; 2 have no defined result
          x < 0 ? 0.0 : copysign(1, sqrt(x))           | 6 calls give
          """)
  void aCallIsLeftOutOnlyIfTheSignsOfItsNansMatter(String body, String said) throws IOException {
    Path file = write("f.mx", "@matexpr f(x) = " + body + "\nf(4)\nf(-4)\n");
    assertThat(Cli.run("verify", file, "--samples", 1).out()).contains(said, "no mismatch");
  }

  @Test
  void aKernelThatNoInputDecidesIsNotVerifiedUntilTheFileCallsIt() throws IOException {
    String kernel = "@matexpr far(x) = [sqrt(x - 1e9), 0]\n";
    Cli run = Cli.run("verify", write("far.mx", kernel));
    assertThat(run.out()).contains("NOT CHECKED: no input decides").doesNotContain("no mismatch");
    assertThat(run.exitCode()).isEqualTo(3);
    assertThat(Cli.run("verify", write("far.mx", kernel + "far(2e9)")).exitCode()).isZero();
  }

  @Test
  void aScalarThatItsStructureFixesMayHoldAnything() throws IOException {
    String kernel =
        "@matexpr function f(x, Q)\n@declare begin\ninput(Q, (1, 1), IdentityStruct())\nend\nx * Q\nend";
    assertThat(Cli.run("verify", write("one.mx", kernel)).out()).contains("no mismatch");
  }

  @Test
  void showsWhatSinglePrecisionLoses() throws IOException {
    Path file = write("lossy.mx", "@matexpr function lossy(x)\n  (x + 1e12) - 1e12\nend\n");
    assertThat(Cli.run("verify", file).out()).contains("median 1e+00");
  }

  @Test
  void aUirKernelIsTriedOnItsDataAndWhereItHasNoRunTimeError() throws IOException {
    String program =
        """
        %b = buffer 1 dtype=i32 slot=0 data=[7]
        %cell = shrink %b 0 shape=[]
        %n = load %cell
        %q = div 100 %n
        %s = store %cell %q
        %done = after %b %s
        """;
    Cli run = Cli.run("verify", write("divide.uir", program));
    assertThat(run.out()).contains("and 1 from the file", "have no defined result", "no mismatch");
  }

  @ParameterizedTest
  @CsvSource({
    "--cc, no-such-compiler, cannot run no-such-compiler",
    "--cc, false, even an empty program",
    "--launcher, false, even an empty program",
    "--samples, 0, --samples must be from 1"
  })
  void brokenToolsAndFlagsAreNotBlamedOnTheKernel(String flag, String value, String message)
      throws IOException {
    Cli run = Cli.run("verify", write("f.mx", "@matexpr function f(x)\n  x\nend\n"), flag, value);
    assertThat(run.err()).contains(message);
    assertThat(run.exitCode()).isEqualTo(2);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
