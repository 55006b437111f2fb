package dev.loopless.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class HoverTest extends EditorCase {
  @Test
  void showsShapeStructureAndCost() {
    Buffer buffer = matexpr(PREDICT);
    assertThat(buffer.hover("‸F * P")).endsWith("6×6 dense matrix of Float64");
    assertThat(buffer.hover("input(‸Q")).contains("6×6 diagonal");
    // 36 entries of F * P and 21 of the result, each 6 products and 5 sums.
    assertThat(buffer.hover("‸moved =")).contains("6×6 symmetric", (36 + 21) * 11 + " operations");
    assertThat(buffer.hover("moved ‸+ Q")).contains("The sum", "6×6 symmetric");
    assertThat(buffer.hover("function ‸predict"))
        .contains(
            "predict(F, P, Q)",
            "Moves a covariance one step.",
            "`Q`: 6×6 diagonal",
            "returns `result`: 6×6 symmetric",
            "operations for the portable target");
    assertThat(buffer.hover("‸function")).isEmpty();
  }

  @Test
  void showsTheZerosOfADerivative() {
    Buffer buffer =
        matexpr(
            "@matexpr function f(x::SVector{3})\n  J = deriv(sin.(x), x)\n  H = deriv(deriv(prod(x), x), x)\n  J, H\nend");
    assertThat(buffer.hover("‸J =")).contains("3×3 diagonal");
    assertThat(buffer.hover("‸H =")).contains("3×3 symmetric");
    assertThat(buffer.hover("‸deriv(sin"))
        .contains("deriv(f, x)", "The derivative", "This call: 3×3");
  }

  @Test
  void showsKnownValuesOnlyIfTheyNeverChange() {
    Buffer buffer = matexpr("const N = 2 * 21\nfor i in 1:9\n  N + i\nend");
    assertThat(buffer.hover("‸N + i")).contains("scalar Int64", "42");
    assertThat(buffer.hover("N + ‸i")).endsWith("scalar Int64");
  }

  @Test
  void prefersDeclaredArgumentsToThoseOfACall() {
    Buffer buffer = matexpr("@matexpr function f(v::SVector{2})\n  2v\nend\nf([1, 2])");
    assertThat(buffer.hover("2‸v")).endsWith("2×1 dense vector of Float64");
  }

  @Test
  void worksInAHalfWrittenLine() {
    Buffer buffer = matexpr(PREDICT.replace("moved + Q", "tr(moved, "));
    assertThat(buffer.hover("tr(‸moved")).contains("6×6 symmetric");
    assertThat(buffer.hover("‸tr(")).contains("tr(A)", "diagonal");
  }

  @Test
  void hintsGiveEachShapeOfAName() {
    assertThat(
            matexpr("twice(a) = 2a\nu = twice([1, 2]); s = 1\nA, k = twice([1 2; 3 4]), 3")
                .hinted())
        .isEqualTo(
            "twice(a«: 2×1 | 2×2») = 2a\nu«: 2×1» = twice([1, 2]); s = 1\nA«: 2×2», k = twice([1 2; 3 4]), 3");
  }
}
