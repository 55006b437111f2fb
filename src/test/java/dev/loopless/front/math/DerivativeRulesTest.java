package dev.loopless.front.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.source.SourceFile;
import dev.loopless.verify.numeric.ReferenceCheck;
import dev.loopless.verify.sample.RandomSamples;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Verdict;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds each rule, forward and backward and to second order, to the reference evaluator, which has
 * none of them: it carries dual numbers through other algorithms.
 */
class DerivativeRulesTest {
  private static final String SOURCE =
      """
      function f(M); %3$s; end
      @matexpr function slopes(A::SMatrix{%1$d,%2$d}, D::SMatrix{%1$d,%2$d}, t)
          y = f(A + t * D)
          weighed(v) = dot(v, 1:length(v))
          forward, backward = deriv(y, t), deriv(weighed(y), A)
          y, forward, backward, deriv(forward, t), deriv(backward, t), deriv(weighed(forward), A)
      end
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          3 | 3 | E=eigen(Symmetric(M)); [vec(E.vectors); E.values]
          3 | 2 | U,S,V=svd(M); [vec(U);S;vec(V)]
          2 | 3 | U,H=polar(M); [vec(U);vec(H)]
          3 | 3 | vec(polar(M).U)
          4 | 4 | vec(polar(M).U)
          4 | 2 | Q,R=qr(M); [vec(Q);vec(R)]
          4 | 3 | L,U,p=lu(M); [vec(L);vec(U);p]
          2 | 3 | L,U,p=lu(M); [vec(L);vec(U);p]
          4 | 3 | qr(M[:,1:2]) \\ M[:,3]
          3 | 3 | [M[:,1:2] \\ M[:,3]; M[1:2,:] \\ M[3,1:2]]
          3 | 2 | vec(pinv(M))
          2 | 2 | vec(exp(M))
          3 | 3 | vec(sqrt(M'*M+I))
          3 | 3 | vec(log(M'*M+I))
          2 | 2 | vec((M'*M+I)^M[1])
          2 | 4 | vec(lyapd(M[:,1:2]/4,M[:,3:4]))
          2 | 4 | vec(dare(M[:,1:2],M[:,3],M*M',1+M[8]^2))
          2 | 2 | implicit(y -> M*y + y.^3 - (M*ignore_derivatives(M[:,1]) + M[:,2]).^2, M[:,1])
          2 | 2 | with_jacobian(sin.(M[:,1]), M[:,2], M*M)
          """)
  void agreesWithDualNumbers(int rows, int cols, String body) {
    Compilation.Function function =
        new Compiler(Options.DEFAULTS)
            .compile(new SourceFile("test.mx", SOURCE.formatted(rows, cols, body)))
            .functions()
            .get(0);
    List<Routine> routines = Routine.shipped(function);
    Verdict verdict =
        ReferenceCheck.verdict(
            function.kernel(),
            List.of(0, 1, 2, 3, 4, 5),
            routines,
            RandomSamples.of(routines.get(0).inputs(), 3, 1));
    assertThat(verdict.mismatch()).isEmpty();
    assertThat(verdict.passed()).isTrue();
  }
}
