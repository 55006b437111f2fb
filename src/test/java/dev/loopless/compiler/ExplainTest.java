package dev.loopless.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainTest {
  private static final String STEP =
      """
      @matexpr function step(x, P, dt)
          @declare begin
              input(x, 3)
              input(P, (3, 3), Symmetric())
          end
          next = x + dt * [x[2], sin(x[3]), 0]
          F = deriv(next, x)
          covariance = F * P * F'
          return next, F, covariance
      end
      """;

  @TempDir Path folder;

  @Test
  void reportsWhatWasDecided() throws IOException {
    assertThat(succeed("explain", STEP))
        .containsSubsequence(
            "operations for portable",
            "bytes of code",
            "line 6: next = x + dt * [x[2], sin(x[3]), 0]",
            "line 7: deriv(next, x) is 3×3, in forward mode",
            "line 8: (‹3×3 from line 7› * P) * ‹3×3 from line 7›'",
            "1 × one-triangle",
            "F: 3×3 upper triangular, 5 of 9 entries present\n      ■ ■ ·\n      · ■ ■\n      · · ■\n",
            "covariance: 3×3 symmetric");
  }

  @Test
  void theLinesAddUpToTheKernel() throws IOException {
    String report = succeed("explain", STEP);
    int total =
        Pattern.compile("(\\d+) +\\d+%")
            .matcher(report)
            .results()
            .mapToInt(row -> Integer.parseInt(row.group(1)))
            .sum();
    assertThat(report).contains("  " + total + " operations for portable");
  }

  @Test
  void printsEachStage() throws IOException {
    assertThat(succeed("explain", STEP, "--stage", "syntax"))
        .startsWith("Function 1:")
        .contains("Name 6:12  x");
    assertThat(succeed("explain", STEP, "--stage", "bindings"))
        .contains("local F at 7:5 8:18 8:26 9:18");
    assertThat(succeed("explain", STEP, "--stage", "elaborated")).contains("jacobian(next, x)");
    assertThat(succeed("explain", STEP, "--stage", "differentiated"))
        .contains("cos(")
        .doesNotContain("jacobian");
    assertThat(succeed("explain", STEP, "--stage", "simplified"))
        .isEqualTo(succeed("simplify", STEP));
    assertThat(succeed("explain", STEP, "--stage", "uir")).startsWith("dialect extended");
    assertThat(succeed("explain", STEP, "--stage", "c")).isEqualTo(succeed("render", STEP));
    assertThat(succeed("explain", STEP, "--dot"))
        .startsWith("digraph")
        .contains("label=\"product\\n3×3 f64");
  }

  @Test
  void namesTheStagesWhenOneIsUnknown() throws IOException {
    Cli result = Cli.run("explain", write(STEP), "--stage", "ast");
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("no stage called ast", "syntax, bindings, elaborated");
  }

  @Test
  void simplifyPrintsTheGradientOfADotProduct() throws IOException {
    String head =
        "@matexpr function g(c, x)\n    @declare begin\n        input(c, 3)\n        input(x, 3)\n    end\n";
    assertThat(succeed("simplify", head + "deriv(c' * x, x)\nend"))
        .isEqualTo(head + "    c\nend\n");
  }

  @Test
  void simplifyRefusesWhatCompileWould() throws IOException {
    Cli result =
        Cli.run(
            "simplify", write("@matexpr function f(x)\nδ = zeros(2)\nderiv(x * norm(δ), δ)\nend"));
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains(":3:11: error: cannot differentiate through norm");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@matexpr function f(A, B)\nA' * B\nend\nf([1 2; 3 4], [0 1; 5 2])",
        "@matexpr function f(x)\n(slope = deriv(x^3, x), pair = (x, (2x,)))\nend\nf(2.0).pair[2][1]\nf(2.0).slope",
        "@matexpr function f(cos, t1)\ny = deriv(sin(cos * t1), t1)\ncos = y * y\nreturn cos, y\nend\nf(2.0, 3.0)",
        "@matexpr function f(on::Bool, x)\n[on && x > 1, !on], on * x, x ÷ 2, -x^2\nend\nf(true, 5.0)",
        "const k = 3\ntwice(x) = 2x\n@matexpr function f(x)\nk * twice(x)\nend\n@assert f(1.0) == 6\ntwice(f(k / 2))",
        "@matexpr function f(x)\n[0.0 * x, 0, -0.0] * Inf, [x NaN; -Inf 1e-300]\nend\nf(-1.0)"
      })
  void aSimplifiedFileRunsToTheSameValues(String source) throws IOException {
    assertThat(succeed("run", succeed("simplify", source), "--json"))
        .isEqualTo(succeed("run", source, "--json"));
  }

  private String succeed(String command, String source, String... flags) throws IOException {
    Cli result = Cli.run(command, write(source), flags);
    assertThat(result.err()).as(source).isEmpty();
    return result.out();
  }

  private Path write(String source) throws IOException {
    return Files.writeString(folder.resolve("step.mx"), source);
  }
}
