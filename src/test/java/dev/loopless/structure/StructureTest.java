package dev.loopless.structure;

import static dev.loopless.testing.Kernels.STAGES;
import static dev.loopless.testing.Kernels.assertClose;
import static dev.loopless.testing.Kernels.elaborate;
import static dev.loopless.testing.Kernels.entries;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.matrix.print.MatexprPrinter;
import dev.loopless.testing.Kernels;
import dev.loopless.testing.RandomKernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StructureTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '"',
      textBlock =
          """
          Z * A                           @ ALL_ABSENT          @ zeros(4, 4)
          (J + J) * x                     @ FOLD_CONSTANTS      @ Diagonal(fill(2.0, 4)) * x
          Z + A - Z                       @ ADD_ZERO            @ A
          [s 0] + [0 x[1]]                @ ADD_ZERO            @ [s x[1]]
          Z - A                           @ ADD_ZERO            @ -A
          issuccess(cholesky(S))          @ CANCEL              @ issuccess(cholesky(S))
          ones(4) .* x                    @ TIMES_ONE           @ x
          deriv(y' * x, x)                @ TRANSPOSE_TWICE     @ y
          J * A * J                       @ TIMES_IDENTITY      @ A
          [0 1 0 0; 0 0 1 0] * x          @ SELECT_ENTRIES      @ x[2:3]
          ones(1, 4) * x                  @ SUM_ENTRIES         @ sum(x)
          A + -B                          @ FOLD_NEGATION       @ A - B
          deriv(s^2.5, s)                 @ FOLD_CONSTANTS      @ 2.5 * s^1.5
          deriv(deriv(s^4, s), s)         @ SMALL_POWER         @ 4.0 * (3.0 * (s * s))
          ifelse.(x .> 0, y, y)           @ KNOWN_CHOICE        @ y
          deriv(sum(A .* B'), B)          @ FUSE_GATHERS        @ A'
          S' * D'                         @ TRANSPOSE_SYMMETRIC @ S * D
          (B' * A')'                      @ TRANSPOSE_PRODUCT   @ A * B
          Symmetric(S)                    @ ALREADY_SYMMETRIC   @ S
          A * B * x                       @ ORDER_PRODUCT       @ A * (B * x)
          x' * A * B                      @ ORDER_PRODUCT       @ (x' * A) * B
          inv(A) * x                      @ SOLVE_NOT_INVERT    @ A \\ x
          A * S * A' + T                  @ ONE_TRIANGLE        @ Symmetric((A * S) * A' + T)
          A * B - B' * A'                 @ SHARE_PRODUCT       @ t1 - t1'
          """)
  void rewrites(String before, MatrixRule rule, String after) {
    MatrixSimplifier.Result result = simplify(before);
    assertThat(resultLine(result.kernel())).isEqualTo(after);
    assertThat(result.fired()).containsKey(rule);
    Kernel plain = differentiated(before);
    Random random = new Random(1);
    for (int trial = 0; trial < 3; trial++) {
      List<Values> arguments =
          plain.inputs().stream()
              .map(input -> RandomKernel.values(input.value().shape(), input.structure(), random))
              .map(StructureTest::positiveIfScalar)
              .toList();
      assertClose(
          entries(STAGES.interpret(result.kernel(), arguments)),
          entries(STAGES.interpret(plain, arguments)),
          1e-12,
          before);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0 * s",
        "s - s",
        "s + 0.0",
        "1.0 + s - s",
        "s / 3.0",
        "(A * B) * x",
        "A[1:2, 2:3]",
        "A[2, :]",
        "[A B; x' y']",
        "diag(A)",
        "Diagonal(x)",
        "UpperTriangular(A)",
        "Symmetric(A)",
        "reshape(A, 2, 8)",
        "-(s * s)^s",
        "(-s)^s",
        "s - (s - s)",
        "cholesky(S).L",
        "A .- x'"
      })
  void leavesAsWritten(String source) {
    assertThat(resultLine(simplify(source).kernel())).isEqualTo(source);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "A * S * A'",
        "A' * A",
        "x * x'",
        "A + A'",
        "A .* A'",
        "S - 2T",
        "inv(S)",
        "inv(cholesky(S))",
        "S * T * S",
        "D * S * D",
        "(D * E) * S * (D * E)'",
        "A * B * S * (A * B)'",
        "s * A * S * A'",
        "(s * A) * S * A'",
        "(A * S) * A' / s",
        "A * S + S * A' + T",
        "A' * (S \\ A)",
        "A' * (cholesky(S) \\ A)",
        "(L \\ A)' * (L \\ A)",
        "inv(A) * inv(A)'",
        "inv(A') * S * inv(A)",
        "K = S * A' / (A * S * A' + T); S - K * A * S",
        "M = I - A * B; M * S * M' + A * T * A'",
        "G = B' * S * A; A' * S * A - G' * ((D + B' * S * B) \\ G)",
        "exp.(S)",
        "[S A; A' T]",
        "S[1:2, 1:2] - S[1:2, 3:4] * inv(S[3:4, 3:4]) * S[3:4, 1:2]",
        "s > 0 ? S : A * A'",
        "(A + A') / 2",
        "A * [1 2 0 0; 2 1 0 0; 0 0 3 0; 0 0 0 4] * A'",
        "S^3",
        "deriv(deriv(prod(x), [x; x]), [x; x])",
        "deriv(deriv(sum(sin.(A * x)), x), x)",
        "g = deriv(prod(x) * s, [x; s]); jacobian(g, [x; s])"
      })
  void provesSymmetry(String source) {
    Kernel.Port result = simplify(source).kernel().outputs().get(0);
    assertThat(result.structure()).isEqualTo(Structure.SYMMETRIC);
    assertThat(result.value().isMirrored()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "S * T",
        "D * S",
        "A * S * A",
        "A * B * A'",
        "A - A'",
        "x * y'",
        "S \\ T",
        "(S + A) + A'",
        "A + s * A'",
        "[S A; A T]",
        "S[1:2, 2:3]",
        "S .* x",
        "A' * (B \\ A)",
        "A ./ A'",
        "deriv(deriv(sum(sin.(A * x .* y)), x), y)",
        "deriv(deriv(prod(x), x), x[4:-1:1])"
      })
  void provesNoFalseSymmetry(String source) {
    assertThat(simplify(source).kernel().outputs().get(0).structure()).isEqualTo(Structure.DENSE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '"',
      value = {
        "D * E @ DIAGONAL",
        "inv(L) * L @ LOWER_TRIANGULAR",
        "L' * D @ UPPER_TRIANGULAR",
        "deriv(x, x) @ IDENTITY",
        "A * Z @ ZERO"
      })
  void provesZeroPatterns(String source, Structure structure) {
    assertThat(simplify(source).kernel().outputs().get(0).structure()).isEqualTo(structure);
  }

  @Test
  void theManualListsEveryRule() throws IOException {
    String manual = Files.readString(Path.of("docs/arithmetic.md"));
    for (MatrixRule rule : MatrixRule.values()) {
      assertThat(manual).contains("| `" + rule + "` | `" + rule.example() + "` |");
    }
  }

  private static String resultLine(Kernel kernel) {
    List<String> lines = MatexprPrinter.print(kernel).lines().toList();
    return lines.get(lines.size() - 2).strip();
  }

  /** A fractional power needs a positive base. */
  private static Values positiveIfScalar(Values values) {
    return values.shape().isScalar()
        ? Kernels.values(values.shape(), Math.abs(values.number(0)))
        : values;
  }

  private static MatrixSimplifier.Result simplify(String body) {
    return MatrixSimplifier.simplify(differentiated(body));
  }

  private static Kernel differentiated(String body) {
    Kernel kernel =
        elaborate(
            """
            @matexpr function k(A, B, S, T, D, E, L, Z, J, x, y, s)
                @declare begin
                    input(A, (4, 4)); input(B, (4, 4)); input(x, 4); input(y, 4)
                    input(S, (4, 4), Symmetric()); input(T, (4, 4), Symmetric())
                    input(D, (4, 4), Diagonal()); input(E, (4, 4), Diagonal())
                    input(L, (4, 4), LowerTriangular())
                    input(Z, (4, 4), ZeroStruct()); input(J, (4, 4), IdentityStruct())
                end
                %s
            end
            """
                .formatted(body));
    return STAGES.differentiated(kernel).kernel();
  }
}
