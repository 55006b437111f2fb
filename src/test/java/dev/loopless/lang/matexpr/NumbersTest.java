package dev.loopless.lang.matexpr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The corners of arithmetic, as programs that assert their own right answers. */
class NumbersTest {
  static List<Path> asserted() {
    return Samples.in("asserted");
  }

  @ParameterizedTest
  @MethodSource("asserted")
  void assertionsHold(Path program) {
    assertPasses(Cli.run("run", "--target", "avx2", program));
  }

  @Test
  void constantsRoundToF32Once() {
    assertPasses(Cli.run("run", "--float", "f32", Samples.ROOT.resolve("single.mx")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          log(max(x, 1e-300))   @ 1.0e-300 becomes 0.0
          1e40 * x              @ 1.0e40 becomes Inf
          -1e30 * 1e10 * x      @ -1.0e40 becomes -Inf
          [1, 1e-50] .* x       @ 1.0e-50 becomes 0.0
          x > 0 ? x : 1e300     @ 1.0e300 becomes Inf
          x, inv([1e-50 0; 0 1]) @ becomes Inf
          """)
  void refusesAConstantThatF32Loses(String body, String message, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("lost.mx"), "\n@matexpr f(x) = (" + body + ")");
    Cli check = Cli.run("check", "--float", "f32", file);
    assertThat(check.exitCode()).isEqualTo(2);
    assertThat(check.err()).contains("lost.mx:2:", message);
    assertPasses(Cli.run("check", file));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "deriv(sin(1e-30 * (1e-30 * x)), x)",
        "deriv([1e-30 * x, x * y] * 1e-30, x) * y",
        "jacobian([1e-30 0; 0 y] * ([1e-30 0; 0 1] * [x, y]), [x, y]) * y"
      })
  void refusesASlopeWhoseFactorF32Loses(String body, @TempDir Path folder) throws IOException {
    String source = "@matexpr f(x, y) = " + body;
    Path file = Files.writeString(folder.resolve("lost.mx"), source);
    assertThat(Cli.run("render", "--float", "f32", file).err())
        .contains("lost.mx:1:", "becomes 0.0");
  }

  @Test
  void provedSymmetryIsNotCheckedAgain(@TempDir Path folder) throws IOException {
    String kernel =
        """
        @matexpr function f(H::SMatrix{3,4}, P, z::SVector{3})
            @declare input(P, (4, 4)%s)
            S = H * P * H' + I
            deriv(z' * (cholesky(%s) \\ z), z)
        end
        """;
    assertThat(rendered(folder, kernel.formatted(", Symmetric()", "S")))
        .isEqualTo(rendered(folder, kernel.formatted(", Symmetric()", "Symmetric(S)")));
    assertThat(rendered(folder, kernel.formatted("", "S")))
        .isNotEqualTo(rendered(folder, kernel.formatted("", "Symmetric(S)")));
  }

  @Test
  void aSmallDeterminantDividesOnlyInItsBranch(@TempDir Path folder) throws IOException {
    String c = rendered(folder, "@matexpr f(A::SMatrix{3,3}) = det(A)");
    assertThat(c.indexOf(" / ")).isGreaterThan(c.indexOf("if ("));
    assertThat(c).containsOnlyOnce("if (");
  }

  private static String rendered(Path folder, String source) throws IOException {
    Cli render = Samples.run(folder, "render", source);
    assertPasses(render);
    return render.out();
  }

  private static void assertPasses(Cli run) {
    assertThat(run.err()).isEmpty();
    assertThat(run.exitCode()).isZero();
  }
}
