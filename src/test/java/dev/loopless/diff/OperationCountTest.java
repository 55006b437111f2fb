package dev.loopless.diff;

import static dev.loopless.testing.Kernels.STAGES;
import static dev.loopless.testing.Kernels.elaborate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopless.matrix.Kernel;
import dev.loopless.source.DiagnosticException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperationCountTest {
  /**
   * CasADi's counts are those that the race prints. Its Cholesky solve does not check that the
   * pivots are positive; the last column allows for that.
   */
  @ParameterizedTest
  @CsvSource({
    "arm7, 166, 196, 0",
    "diagvec16, 16, 16, 0",
    "ins_predict24, 1630, 1630, 0",
    "kalman_predict12, 5184, 5184, 0",
    "kalman_predict6, 648, 648, 0",
    "kalman_update9x3, 1049, 1088, 0",
    "matvec16, 496, 496, 0",
    "matvec8, 120, 120, 0",
    "neohookean, 1171, 1373, 0",
    "quadrotor, 2240, 3007, 0",
    "reproject, 260, 266, 0",
    "riccati12x4, 8558, 8546, 12"
  })
  void portableCodeNeedsNoMoreThanCasadi(String name, long reached, long casadi, long checks)
      throws IOException {
    Kernel kernel = elaborate(Files.readString(Path.of("src/bench/kernels", name + ".mx")));
    assertThat(STAGES.lowered(kernel).operations())
        .isLessThanOrEqualTo(reached)
        .isLessThanOrEqualTo(casadi + checks);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '"',
      textBlock =
          """
          deriv(sum(A * x), x)                                    @ BACKWARD
          deriv(sin.(s * x), s)                                   @ FORWARD
          deriv(sin.(A * sin.(A * x))[1:2], x)                    @ BACKWARD
          deriv(sin.(A * sin.(A * x)), x[1:2])                    @ FORWARD
          f = sin.(A * sin.(s * x)); deriv(f, x[1:2]), deriv(f, x[3:4]) @ FORWARD
          """)
  void takesOnePassInTheCheaperMode(String body, SweepMode mode) {
    assertThat(STAGES.differentiated(kernel(8, body)).passes())
        .extracting(Pass::mode)
        .containsExactly(mode);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '"',
      textBlock =
          """
          A * A * A * x                 @ 360
          A * S * x, A * S * A * x      @ 600
          A * S, S * A'                 @ 960
          A' * A                        @ 540
          x' * S * x                    @ 135
          deriv(A * x, x)               @ 0
          """)
  void sharesAndOrdersProducts(String body, long operations) {
    assertThat(STAGES.lowered(kernel(8, body)).operations()).isEqualTo(operations);
  }

  @Test
  void aBackwardSolveReusesTheFactorization() {
    long factorization = STAGES.lowered(kernel(8, "det(A)")).operations();
    long value = STAGES.lowered(kernel(8, "sum(A \\ x)")).operations();
    long both = STAGES.lowered(kernel(8, "f = sum(A \\ x); f, deriv(f, x)")).operations();
    assertThat(both - value).isLessThan(factorization / 2);
  }

  @Test
  void refusesAtTheExpressionThatCrossesTheLimit() {
    for (String use : new String[] {"C", "deriv(sum(C), A)"}) {
      assertThatThrownBy(() -> STAGES.lowered(kernel(300, "B = A + A\nC = B * B * B\n" + use)))
          .isInstanceOf(DiagnosticException.class)
          .hasMessageContainingAll("test.mx:6:5", "past the limit of 1,000,000");
    }
  }

  @Test
  void estimatesAChainInItsCheapestOrder() {
    assertThat(STAGES.simplified(kernel(300, "A * A * A * x")).results()).hasSize(1);
  }

  private static Kernel kernel(int n, String body) {
    return elaborate(
        """
        @matexpr function k(A, S, x, s)
            @declare begin
                input(A, (N, N)); input(S, (N, N), Symmetric()); input(x, N)
            end
        BODY
        end
        """
            .replace("N", Integer.toString(n))
            .replace("BODY", body));
  }
}
