package dev.loopless.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.testing.Kernels;
import dev.loopless.uir.Target;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** A solve is right if its residual is small, which needs no second solver to check. */
class SolvesTest {
  @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
  void residualsAreSmall(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 9) int n, @ForAll Target target) {
    String source =
        """
        @matexpr function residuals(A, B)
            @declare begin
                input(A, (%1$d, %1$d))
                input(B, (%1$d, 5))
            end
            A = copy(A)
            A[1, 1] = 1e-30 * A[1, 1]
            S = A * A' + I
            C = cholesky(S)
            L = LowerTriangular(S)
            return A * (A \\ B) - B, S * (C \\ B) - B, L * (L \\ B) - B, A * inv(A) - I,
                   C.L * C.U - S, logdet(C) - logdet(S), det(A) * det(inv(A)) - 1
        end
        """
            .formatted(n);
    Random random = new Random(seed);
    List<Values> arguments =
        List.of(
            Kernels.values(new Shape(n, n), random.doubles((long) n * n, -1, 1).toArray()),
            Kernels.values(new Shape(n, 5), random.doubles(5L * n, -1, 1).toArray()));
    Stages stages = new Stages(Options.DEFAULTS.withTarget(target));
    for (double residual : Kernels.entries(stages.evaluate(Kernels.elaborate(source), arguments))) {
      assertThat(Math.abs(residual)).isLessThan(1e-10);
    }
  }
}
