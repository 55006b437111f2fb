package dev.loopless.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.SourceFile;
import dev.loopless.testing.Kernels;
import dev.loopless.uir.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Smooth functions of {@code x} and {@code y} whose parts saturate or have kinks, against the
 * answers of {@code slopes.jl}. A row is a function, a float type, and for each point its
 * coordinates, the gradient and perhaps the Hessian.
 */
class HardSlopesTest {
  @ParameterizedTest(name = "{0} in {1}")
  @CsvFileSource(resources = "/diff/slopes.csv", delimiter = '@')
  void everySlopeHasItsOwnDigitsRight(ArgumentsAccessor row) {
    DType type = DType.valueOf(row.getString(1).toUpperCase(Locale.ROOT));
    List<double[]> points =
        row.toList().stream().skip(2).map(each -> numbers((String) each)).toList();
    String gradient = "f = " + row.getString(0) + "; g = deriv(f, [x, y]); return g";
    List<String> wrong = new ArrayList<>(check(gradient, type, points));
    if (points.get(0).length > 4) {
      wrong.addAll(check(gradient + ", deriv(g, [x, y])", type, points));
    }
    assertThat(wrong).isEmpty();
  }

  /**
   * Worked out by hand. A high power is flat at 0, so the kinks around it still cancel. Where the
   * function jumps, on either side, no slope exists and each switch keeps its own rule.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          abs(x) * (abs(x) + x^4)              @ 0 @ 2
          max(x, 0) + abs(x)^2.5 + min(x, 0)   @ 1 @ 0
          min(x, 0) + (x < 0 ? 1 + x : x)      @ 2 @ 0
          max(x, 0) + (x > 0 ? 1 + x : x)      @ 2 @ 0
          """)
  void slopesAtZero(String function, double first, double second) {
    String body = "g = deriv(" + function + ", x); return g, deriv(g, x)";
    assertThat(check(body, DType.F64, List.of(new double[] {0, 1, first, second}))).isEmpty();
  }

  /** Quotients that only resemble those with a rule of their own must not be given that rule. */
  @Test
  void everyKindOfQuotientAgreesWithFiniteDifferences() {
    List<String> quotients = new ArrayList<>();
    for (String above : "x; y; x * y; 2x; abs(x); exp(x); y * exp(-x); sinh(x)".split("; ", -1)) {
      for (String below :
          ("x + y; y - x; x * y + 2; abs(x) + y; sqrt(x * x + y); sqrt(y + x * x); sqrt(x * y + 2); "
                  + "sqrt(x + y); hypot(x, y); hypot(y, 2x); 1 + exp(x * y); exp(x) - y * exp(-x); cosh(x); cosh(y)")
              .split("; ", -1)) {
        quotients.add("(" + above + ") / (" + below + ")");
      }
    }
    String all = "[" + String.join(", ", quotients) + "]";
    String differences = "[f(x + h, y) - f(x - h, y)  f(x, y + h) - f(x, y - h)] / 2h";
    String source =
        "f(x, y) = %s\nconst h = 1e-6\n@matexpr k(x, y) = jacobian(f(x, y), [x, y]) - %s"
            .formatted(all, differences);
    List<Values> point = List.of(scalar(DType.F64, -0.4), scalar(DType.F64, 1.3));
    double[] errors = Kernels.evaluate(Kernels.elaborate(source), point);
    Kernels.assertClose(errors, new double[2 * quotients.size()], 1e-7, quotients);
  }

  private static List<String> check(String body, DType type, List<double[]> points) {
    Options options = Options.DEFAULTS.withFloatType(type);
    SourceFile source = new SourceFile("test.mx", "@matexpr function k(x, y)\n" + body + "\nend\n");
    Kernel kernel = new Compiler(options).elaborate(source).get(0);
    List<String> wrong = new ArrayList<>();
    for (SweepMode mode : SweepMode.values()) {
      Stages stages =
          new Stages(options.withTarget(mode == SweepMode.FORWARD ? Target.AVX2 : Target.PORTABLE));
      Kernel simple = stages.simplified(Differentiator.differentiate(kernel, mode).kernel());
      for (double[] point : points) {
        List<Values> arguments = List.of(scalar(type, point[0]), scalar(type, point[1]));
        double[] slopes = Kernels.entries(stages.interpret(simple, arguments));
        for (int i = 0; i < slopes.length; i++) {
          if (!isClose(slopes[i], point[2 + i], type)) {
            wrong.add(
                mode + " gives " + Arrays.toString(slopes) + " for " + Arrays.toString(point));
            break;
          }
        }
      }
    }
    return wrong;
  }

  /** Relative to the slope itself, unless that is 0 or close to underflow. */
  private static boolean isClose(double actual, double expected, DType type) {
    double tolerance = type == DType.F32 ? 1e-4 : 1e-11;
    double floor = type == DType.F32 ? 1e-35 : 1e-303;
    double allowed = expected == 0 ? 4 * type.ulp(1) : tolerance * Math.abs(expected) + floor;
    return Math.abs(actual - expected) <= allowed;
  }

  private static Values scalar(DType type, double number) {
    return new Values(Shape.SCALAR, type, at -> type.encode(number));
  }

  private static double[] numbers(String text) {
    return Stream.of(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }
}
