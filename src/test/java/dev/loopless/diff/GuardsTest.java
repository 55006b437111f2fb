package dev.loopless.diff;

import static dev.loopless.testing.Kernels.elaborate;
import static dev.loopless.testing.Kernels.evaluate;
import static dev.loopless.testing.Kernels.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.source.DiagnosticException;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Points at which a careless derivative is NaN or misleading. The answers are worked by hand. */
class GuardsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          x > 0 ? y * log(x) : y^2                      @ -2  @ 3  @ 0 6      @ 0 0 0 2
          ifelse(x > 0, sqrt(x) * y, y)                 @ 0   @ 2  @ 0 1      @ 0 0 0 0
          sqrt(max(0, x^2 - y^2))                       @ 3   @ 5  @ 0 0      @ 0 0 0 0
          sqrt(max(0, x)) * y + x * y                   @ -1  @ 2  @ 2 -1     @ 0 1 1 0
          sqrt(max(0, x)^2 + max(0, y)^2)               @ -1  @ -1 @ 0 0      @ 0 0 0 0
          acos(clamp(x * y, -1, 1))                     @ 2   @ 3  @ 0 0      @ 0 0 0 0
          min(1 / x^2, y)                               @ 0   @ 3  @ 0 1      @ 0 0 0 0
          sum(sqrt.(max.(0, [x, y])))                   @ -1  @ 4  @ 0 0.25   @ 0 0 0 -0.03125
          sqrt(sum(max.(0, [x, y, x + y])))             @ -1  @ -4 @ 0 0      @ 0 0 0 0
          sum(ifelse.([x, y] .> 0, log.([x, y]), 0))    @ 0   @ 2  @ 0 0.5    @ 0 0 0 -0.25
          x > 0 ? (y > 0 ? log(x * y) : sqrt(x)) : y    @ 0   @ 1  @ 0 1      @ 0 0 0 0
          x > 0 ? sum([x 0; y x] \\ [y, 1]) : x * y      @ 0   @ 1  @ 1 0      @ 0 1 1 0
          x > 0 ? logdet(cholesky([x y; y x])) : x * y  @ -1  @ 2  @ 2 -1     @ 0 1 1 0
          x > 0 ? sum(sqrt.([x y; y x]) * [x, y]) : y   @ -1  @ -2 @ 0 1      @ 0 0 0 0
          max(x, 2y)                                    @ 2   @ 1  @ 1 0      @ 0 0 0 0
          min(2y, x)                                    @ 2   @ 1  @ 0 2      @ 0 0 0 0
          clamp(x, y, 5)                                @ 1   @ 1  @ 1 0      @ 0 0 0 0
          abs(x) + sign(y)                              @ 0   @ 0  @ 0 0      @ 0 0 0 0
          norm([x, y]) + hypot(x, y)                    @ 0   @ 0  @ 0 0      @ 0 0 0 0
          y * abs(x) + abs(x) + abs(2x)                 @ 0   @ 3  @ 0 0      @ 0 0 0 0
          x * abs(x) + exp(-abs(y))                     @ 0   @ 0  @ 0 0      @ 0 0 0 0
          abs(x)^2 + y * abs(x)                         @ 0   @ 3  @ 0 0      @ 2 0 0 0
          y > 0.1 ? abs(x)^2 : abs(x)                   @ 0   @ 0  @ 0 0      @ 0 0 0 0
          abs(x)^y                                      @ 0   @ 3  @ 0 0      @ 0 0 0 0
          max(0, x)^2 + max(y, 0)^2                     @ 0   @ 0  @ 0 0      @ 0 0 0 2
          max(x, 0) + abs(x) + max(0, y)                @ 0   @ 0  @ 1 0      @ 0 0 0 0
          max(0, x) + min(0, y * x)                     @ 0   @ 1  @ 1 0      @ 0 0 0 0
          (hypot(x, y) - 1)^2                           @ 0   @ 0  @ 0 0      @ 0 0 0 0
          norm([x, y])^2                                @ 0   @ 0  @ 0 0      @ 2 0 0 2
          x^0 + x^1.0 + y^2.0 + y^5                     @ 0   @ 0  @ 1 0      @ 0 0 0 2
          x^4 + sum([x, y] .^ [2.0, 3.0])               @ -1  @ -2 @ -6 12    @ 14 0 0 -12
          x^y                                           @ 0   @ 3  @ 0 0      @ 0 0 0 0
          rem(x, y) + mod(-x, y) + floor(x)             @ 7   @ 2  @ 0 1      @ 0 0 0 0
          copysign(x, y)                                @ 3   @ -1 @ -1 0     @ 0 0 0 0
          logdet(cholesky([x y; y x]))                  @ 1   @ 2  @ NaN NaN  @ NaN NaN NaN NaN
          sum(cholesky([x y; y x]).L)                   @ 1   @ 2  @ NaN NaN  @ NaN NaN NaN NaN
          max(0, sum(cholesky([x y; y x]) \\ [1, 1]))    @ 1   @ 2  @ NaN NaN  @ NaN NaN NaN NaN
          det([x y; 2x 2y])                             @ 1   @ 2  @ 0 0      @ 0 0 0 0
          """)
  void givesThePromisedSlopesInEveryMode(
      String f, double x, double y, String gradient, String hessian) {
    String source = kernel("f = " + f + "; g = deriv(f, [x, y]); return g, deriv(g, [x, y])");
    double[] expected =
        Stream.of((gradient + " " + hessian).split(" ")).mapToDouble(Double::parseDouble).toArray();
    List<Values> point = List.of(values(Shape.SCALAR, x), values(Shape.SCALAR, y));
    for (Kernel kernel : inEveryMode(source)) {
      assertThat(DoubleStream.of(evaluate(kernel, point)).map(slope -> slope + 0.0).toArray())
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "deriv(x * sin(norm(δ)), δ)",
        "deriv(sin(norm(δ)) / norm(δ) * δ, δ)",
        "deriv(sqrt(dot(δ, δ)) * δ, δ)",
        "deriv(hypot(δ[1], δ[2]), δ)",
        "deriv(abs.([x * δ[1], y]), δ)",
        "deriv(sqrt(1 - cos(δ[1])), δ)",
        "deriv(x > 0 ? norm(δ) : y, δ)",
        "deriv(deriv(x * norm(δ), δ), x)",
        "deriv(deriv(x * norm(δ), x), δ)"
      })
  void refusesASlopeAtAKnownKink(String derivative) {
    for (Kernel kernel : inEveryMode(kernel("δ = zeros(2); " + derivative))) {
      assertThatThrownBy(() -> evaluate(kernel, point()))
          .isInstanceOf(DiagnosticException.class)
          .hasMessageContaining("cannot differentiate through");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          deriv(norm(δ) < 1e-8 ? x * δ[1] : sin(norm(δ)), δ)[1]   @ 2
          deriv(norm(δ) + x^2, x)                                 @ 4
          deriv([norm(δ), y * δ[2]], δ)[2, 2]                     @ 3
          deriv(abs(δ[2]) + y * δ[1], δ[1])                       @ 3
          deriv(sum(abs.([0, y])), y)                             @ 1
          deriv(sqrt(max(0, δ[1] - 1)) + δ[1], δ[1])              @ 1
          deriv(deriv((y * norm(δ))^2, δ), δ)[1, 1]               @ 18
          deriv(cos(norm(δ)) + abs(δ[1])^2 + δ[1], δ)[1]          @ 1
          deriv([abs(x - 2), max(x, 2), min(x, 2)], x)' * [1, 2, 4] @ 6
          d(f) = deriv(f, x); d(d(d(d(abs(x - 2)^4))))            @ 24
          d(f) = deriv(f, x); d(d(d(d(hypot(x - 2, y - 3)^4))))   @ 24
          deriv(deriv(deriv((y * hypot(x - 2, y - 3))^2, x), x), y) @ 12
          deriv(deriv(y * norm(δ)^2, δ), δ)[1, 1]                 @ 6
          deriv(deriv(x > 0 ? δ[1]^2 * δ[2] : 0, δ[1]), δ)[1]     @ 0
          deriv(deriv(x > 0 ? y * δ[1] * δ[2] : 0, δ[1]), δ)[2]   @ 3
          """)
  void acceptsAZeroPointWhereNoKinkIsUsed(String derivative, double expected) {
    for (Kernel kernel : inEveryMode(kernel("δ = zeros(2); " + derivative))) {
      assertThat(evaluate(kernel, point())).containsExactly(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0x1p-1000, 0x1p-500, 1, 0x1p500, 0x1p1000})
  void theSlopeOfAnAngleHoldsAtAnyScale(double size) {
    List<Values> point = List.of(values(Shape.SCALAR, size), values(Shape.SCALAR, size));
    for (Kernel kernel : inEveryMode(kernel("deriv(atan(y, x), [x, y])"))) {
      assertThat(evaluate(kernel, point)).containsExactly(-0.5 / size, 0.5 / size);
    }
  }

  private static String kernel(String body) {
    return "@matexpr function k(x, y)\n" + body + "\nend\n";
  }

  private static List<Values> point() {
    return List.of(values(Shape.SCALAR, 2), values(Shape.SCALAR, 3));
  }

  private static List<Kernel> inEveryMode(String source) {
    Kernel kernel = elaborate(source);
    return List.of(
        kernel,
        Differentiator.differentiate(kernel, SweepMode.FORWARD).kernel(),
        Differentiator.differentiate(kernel, SweepMode.BACKWARD).kernel());
  }
}
