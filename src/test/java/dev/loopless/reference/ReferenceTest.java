package dev.loopless.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.Semantics;
import dev.loopless.testing.Kernels;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference evaluator against closed forms and against differences of its own values. */
class ReferenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          deriv(deriv(deriv(deriv(x^5, x), x), x), x)             | 2    | 240
          deriv(x * deriv(x * x, x), x)                           | 3    | 12
          (y = 2x; deriv(x * deriv(x * y * y, y), x))             | 1    | 12
          (d = zeros(2); deriv(dot(d + [x, 1], [3, x]), d))       | 5    | 3 5
          (v = [i * x for i in 1:40]; deriv(dot(v, v), v)[[1, 40]]) | 1  | 2 80
          deriv(x > 0 ? sqrt(x) : -x, x)                          | -1   | -1
          deriv(sqrt(max(0, x)), x)                               | -1   | 0
          [1 0; 0 2] * [x, 1]                                     | 7    | 7 2
          [0 x; 4 1] \\ [2, 9]                                    | 2    | 2 1
          det([0 x 0; 0 0 3; 5 0 0])                              | 2    | 30
          deriv(det(Diagonal([1, 2, 3, 4, x])), x)                | 0    | 24
          cholesky([x 2; 2 5]).L                                  | 4    | 2 1 0 2
          x > 1 && deriv(abs(x), x) > 0 ? 1 : 2                   | 0    | 2
          deriv(norm([3e-200, x]), x)                             | 4e-200 | 0.8
          """)
  void givesTheClosedForm(String body, double x, String entries) {
    double[] wanted = Arrays.stream(entries.split(" ")).mapToDouble(Double::parseDouble).toArray();
    Kernels.assertClose(evaluate(body, x), wanted, 1e-14, body);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sin(x) * cos(x) / tan(x)",
        "asin(x) + 2acos(x) + atan(x) + atan(x, 1 - x^2)",
        "sinh(x) * cosh(x) * tanh(x)",
        "exp(x) * expm1(x) + log(x) * log1p(x)",
        "x^x + hypot(x, x^2) + sqrt(x) + inv(x)",
        "rem(5x^2, x) + abs(-x)^3 + copysign(x^2, -x) + min(x^2, x) - max(x^3, 0)",
        "sum([x 1; 2 x^2] \\ [x, 3]) + norm([x, 1, x^2])",
        "logdet([x 1; -2 x^2]) + sum(cholesky([2 x; x 3 + x]).L)"
      })
  void eachOrderIsTheSlopeOfTheOneBelow(String function) {
    String body = function;
    for (int order = 1; order <= 3; order++) {
      double difference = (evaluate(body, 0.45001)[0] - evaluate(body, 0.44999)[0]) / 2e-5;
      body = "deriv(" + body + ", x)";
      Kernels.assertClose(evaluate(body, 0.45), new double[] {difference}, 1e-6, body);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "deriv(abs(x), x)",
        "deriv(max(x, 0), x) > 0.5 ? 1 : 2",
        "deriv(norm([x, x]), x)",
        "sum([x x; x x] \\ [1, 2]) < 1",
        "logdet(cholesky([x 1; 1 x]))"
      })
  void whatTheLanguageLeavesOpenIsNaNEvenAfterAComparison(String body) {
    assertThat(evaluate(body, 0)[0]).isNaN();
  }

  private static double[] evaluate(String body, double x) {
    Kernel kernel = Kernels.elaborate("@matexpr f(x) = " + body);
    return Reference.evaluate(
            kernel.results(), List.of(Kernels.values(Shape.SCALAR, x)), Semantics.STANDARD)
        .results()
        .get(0);
  }
}
