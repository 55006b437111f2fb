package dev.loopless.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Completion and signature help, in text that is not finished. */
final class TypingTest extends EditorCase {
  private List<String> completions(String marked) {
    return matexpr(marked.replace("‸", "")).completions(marked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "f(speed) = sp‸",
        "f(speed) = 1 + ‸",
        "f(speed) = sin([2, sp‸\ng(other) = 1",
        "function f(speed)\n    ‸",
        "function f(speed)\n    y = cos(‸\nend\ng(other) = 1",
        "function f(speed)\n    if sp‸ >\nend",
        "map(speed -> ‸"
      })
  void localsComeBeforeBuiltIns(String marked) {
    assertThat(completions(marked))
        .containsSubsequence("speed", "cholesky", "elseif")
        .contains("while")
        .doesNotContain("other", "+", "x", "try");
  }

  @Test
  void completionKnowsWhereItIs() {
    assertThat(completions("f(inner) = 1\n‸")).contains("f").doesNotContain("inner");
    assertThat(completions("x = 1 # si‸")).isEmpty();
    assertThat(completions("x = 1.‸")).isEmpty();
    assertThat(completions("@‸")).contains("@matexpr").doesNotContain("sin");
    assertThat(completions("function f(A)\n @declare begin\n  in‸")).startsWith("input", "output");
    assertThat(completions("function f(A)\n @declare begin\n  input(A, 3, ‸"))
        .contains("Symmetric()", "Packed()");
    assertThat(completions("f(x; gain = 1) = x\nf(1; ‸")).startsWith("gain=");
    assertThat(completions("p = (mass = 1, drag = 2)\np.‸")).containsExactly("mass", "drag");
    assertThat(completions("C = cholesky([2.0 0; 0 2])\nC.L‸")).containsExactly("L", "U");
  }

  @Test
  void aChoiceReplacesWhatWasTyped() {
    Buffer buffer = matexpr("#= 🙂 =# @mat");
    assertThat(
            buffer.text(buffer.completionItems("@mat‸").get(0).getTextEdit().getLeft().getRange()))
        .isEqualTo("@mat");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cross(‸                              | cross(«a», b)
          cross([1, 2, 3], ‸                   | cross(a, «b»)
          cross([1, 2, ‸                       | cross(«a», b)
          cross(sin(1), (2, ‸                  | cross(a, «b»)
          cross(",", #= , =# tr(‸))            | tr(«A»)
          dot(x, ‸)                            | dot(x, «y»)
          dot(x, A, ‸)                         | dot(x, A, «y»)
          tr(A, ‸                              | tr(A)
          hcat.(1, 2, 3‸                       | hcat(«blocks...»)
          isapprox(1, 2; rtol = ‸              | isapprox(x, y; atol, «rtol»)
          cross(a, b)‸                         | ''
          @declare input(A, (3, 3), ‸          | input(name, dims, «structure»)
          """)
  void signatureHelpFindsTheArgument(String marked, String expected) {
    assertThat(matexpr(marked.replace("‸", "")).signature(marked)).isEqualTo(expected);
  }

  @Test
  void signatureHelpPicksAMethod() {
    Buffer buffer = matexpr("f(a) = a\nf(a::Real, b = 2; k = 1) = a\nf(1, ");
    assertThat(buffer.signature("f(1, ‸")).isEqualTo("f(a::Real, «b = 2»; k = 1)");
  }

  /** Types a program one character at a time, asking for everything at each step. */
  @Test
  void everyPrefixGetsAnswers() {
    String program =
        "f(𝑥; k = 2) = [𝑥' k]\n@matexpr function g(a)\n  @declare input(a, 1)\n  \"s\"; (u = f(a),).u\nend";
    Buffer buffer = matexpr("");
    for (int end = 0; end < program.length(); ) {
      end = program.offsetByCodePoints(end, 1);
      String typed = program.substring(0, end);
      buffer.rewrite(typed);
      buffer.completions(typed + "‸");
      buffer.signature(typed + "‸");
      buffer.hover(typed + "‸");
      buffer.colours();
      buffer.outline();
      assertThat(buffer.diagnostics())
          .noneMatch(problem -> problem.getMessage().contains("internal"));
    }
  }
}
