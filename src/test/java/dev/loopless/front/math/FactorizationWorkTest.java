package dev.loopless.front.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Subroutine;
import dev.loopless.testing.Kernels;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Structure and supplied slopes save the work that they should. */
class FactorizationWorkTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          eigvals(Symmetric(A))                              | 1
          svdvals(A)[1] + polar(A).U[1]                      | 1
          eigvals(Diagonal(A))                               | 0
          sqrt(Symmetric([A[1:2, 1:2] zeros(2); 0 0 A[9]]))  | 0
          exp(triu(A, 1))                                    | 0
          """)
  void loopsOnlyWhereItMust(String body, int loops) {
    Kernel kernel = Kernels.elaborate("@matexpr f(A::SMatrix{3,3}) = " + body);
    assertThat(Subroutine.calledBy(Kernels.STAGES.simplified(kernel).results()))
        .filteredOn(callee -> !callee.isFallback())
        .hasSize(loops);
  }

  @Test
  void theHessianOfARigidEnergyIsShort() {
    Kernel kernel =
        Kernels.elaborate(
            """
            @matexpr function f(F::SMatrix{3,3})
                R = polar(F).U
                energy = with_jacobian(sum((F - R) .^ 2), F, 2 * (F - R))
                deriv(deriv(energy, F), F)
            end
            """);
    Kernel factor = Kernels.elaborate("@matexpr f(F::SMatrix{3,3}) = polar(F).U");
    assertThat(Kernels.STAGES.lowered(kernel).operations())
        .isLessThan(Kernels.STAGES.lowered(factor).operations() + 400);
  }
}
