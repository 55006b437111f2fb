package dev.loopless.lower.elementary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import dev.loopless.testing.Precise;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ElementaryTest {
  private static final int SAMPLES = 700;

  static Stream<Arguments> functions() {
    return Arrays.stream(ScalarOp.values())
        .filter(op -> Elementary.expands(op) && op.arity() == 1)
        .flatMap(op -> Stream.of(Arguments.of(op, DType.F64), Arguments.of(op, DType.F32)));
  }

  @ParameterizedTest
  @MethodSource("functions")
  void isWithinTwoUlpsOverTheWholeRange(ScalarOp op, DType dtype) {
    double[] xs = arguments(op, dtype).map(x -> dtype.decode(dtype.encode(x))).toArray();
    assertWithinTwoUlps(op, dtype, xs, onVector(op, dtype, xs));
  }

  @ParameterizedTest
  @EnumSource(names = {"F64", "F32"})
  void portableTanhNeedsNeitherLibmsNorFusedOperations(DType dtype) {
    double[] xs = arguments(ScalarOp.TANH, dtype).map(x -> dtype.decode(dtype.encode(x))).toArray();
    Graph graph = new Graph();
    Node value = Elementary.apply(graph, Target.PORTABLE, ScalarOp.TANH, vector(graph, dtype, xs));
    assertThat(graph.nodes())
        .extracting(Node::op)
        .doesNotContain(new Op.Apply(ScalarOp.TANH), new Op.Apply(ScalarOp.FMA));
    assertWithinTwoUlps(ScalarOp.TANH, dtype, xs, numbers(graph, value));
  }

  @ParameterizedTest
  @EnumSource(names = {"F64", "F32"})
  void wholePowersAreWithinTwoUlpsOverTheWholeRange(DType dtype) {
    for (int n : new int[] {3, 5, 6, 7, 12, 31, 32, -3, -4, -7, -32}) {
      double reach = (dtype == DType.F64 ? 1090.0 : 160.0) / Math.abs(n);
      Random random = new Random(n);
      DoubleStream anyScale = random.doubles(200, -reach, reach).map(e -> Math.pow(2, e));
      double[] xs =
          DoubleStream.concat(anyScale, DoubleStream.of(0, 1, Double.POSITIVE_INFINITY, Double.NaN))
              .flatMap(x -> DoubleStream.of(x, -x))
              .map(x -> dtype.decode(dtype.encode(x)))
              .toArray();
      Graph graph = new Graph();
      Node exponent = graph.constant(dtype, dtype.encode(n));
      Node value =
          graph.stack(
              Arrays.stream(xs)
                  .mapToObj(x -> graph.constant(dtype, dtype.encode(x)))
                  .map(x -> Elementary.apply(graph, Target.AVX2, ScalarOp.POW, x, exponent))
                  .toList());
      assertThat(value.operand(0).op()).isEqualTo(Op.Plain.FALLBACK);
      double[] answers = numbers(graph, value);
      for (int i = 0; i < xs.length; i++) {
        assertPower(dtype, xs[i], n, answers[i]);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"F64", "F32"})
  void anglesAreWithinTwoUlpsInEveryQuadrantAndExactOnTheAxes(DType dtype) {
    double most = dtype == DType.F64 ? Double.MAX_VALUE : Float.MAX_VALUE;
    double[] coordinates =
        DoubleStream.concat(
                new Random(1).doubles(8, 0, 3),
                DoubleStream.of(
                    0, dtype.ulp(0), 0.5, 1, most, Double.POSITIVE_INFINITY, Double.NaN))
            .flatMap(x -> DoubleStream.of(x, -x))
            .map(x -> dtype.decode(dtype.encode(x)))
            .toArray();
    for (double y : coordinates) {
      Graph graph = new Graph();
      Node ys = graph.broadcast(graph.constant(dtype, dtype.encode(y)), coordinates.length);
      double[] angles =
          numbers(
              graph,
              Elementary.expand(graph, ScalarOp.ATAN2, ys, vector(graph, dtype, coordinates)));
      for (int i = 0; i < angles.length; i++) {
        double x = coordinates[i];
        if (x != 0 && y != 0 && Double.isFinite(x) && Double.isFinite(y)) {
          assertThat(Precise.ulpsOffAngle(dtype, y, x, angles[i])).as("%a, %a", y, x).isLessThan(2);
        } else {
          Double libm = dtype.decode(dtype.encode(StrictMath.atan2(y, x)));
          assertThat(Double.valueOf(angles[i])).as("%a, %a", y, x).isEqualTo((Object) libm);
        }
      }
    }
  }

  private static void assertPower(DType dtype, double x, int n, double answer) {
    double libm = dtype.decode(dtype.encode(StrictMath.pow(x, n)));
    if (!Double.isFinite(libm) || libm == 0) {
      assertThat(Double.valueOf(answer)).as("%a^%d", x, n).isEqualTo((Object) libm);
      return;
    }
    BigDecimal error =
        new BigDecimal(x).pow(n, MathContext.DECIMAL128).subtract(new BigDecimal(answer));
    double unit = dtype == DType.F64 ? Math.ulp(libm) : Math.ulp((float) libm);
    assertThat(error.abs()).as("%a^%d", x, n).isLessThan(new BigDecimal(2 * unit));
  }

  private static void assertWithinTwoUlps(ScalarOp op, DType dtype, double[] xs, double[] answers) {
    for (int i = 0; i < xs.length; i++) {
      double libm = libm(op, dtype, xs[i]);
      if (Double.isFinite(libm) && libm != 0 && Double.isFinite(xs[i])) {
        assertThat(Precise.ulpsOff(op, dtype, xs[i], answers[i]))
            .as("%s(%a)", op, xs[i])
            .isLessThan(2);
      } else {
        assertThat(Double.valueOf(answers[i])).as("%s(%a)", op, xs[i]).isEqualTo((Object) libm);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("functions")
  void scalarsAreExactAtSpecialArguments(ScalarOp op, DType dtype) {
    double one = op == ScalarOp.LOG ? 1 : 0;
    double inf = Double.POSITIVE_INFINITY;
    for (double x : new double[] {0.0, -0.0, one, inf, -inf, Double.NaN, -Double.NaN}) {
      Graph graph = new Graph();
      Node value = Elementary.expand(graph, op, graph.constant(dtype, dtype.encode(x)));
      Double answer = dtype.decode(new Interpreter(graph).value(value)[0]);
      assertThat(answer).as("%s(%s)", op, x).isEqualTo((Object) libm(op, dtype, x));
    }
  }

  @ParameterizedTest
  @MethodSource("functions")
  void everydayArgumentsDoNotCallLibm(ScalarOp op, DType dtype) {
    Graph graph = new Graph();
    Node x = vector(graph, dtype, op == ScalarOp.LOG ? 1e30 : -80, 1e-30, 1, 80);
    Node value = Elementary.expand(graph, op, x);
    if (op == ScalarOp.TANH || op == ScalarOp.ATAN) {
      assertThat(graph.nodes()).noneMatch(node -> node.op() == Op.Plain.FALLBACK);
    } else {
      assertThat(new Interpreter(graph).value(value.operand(0))).containsOnly(0);
    }
  }

  @Test
  void cosineAddsThreeOperationsAndItsFallbackToSine() {
    Graph graph = new Graph();
    Node x = vector(graph, DType.F64, 1, 2);
    Elementary.expand(graph, ScalarOp.SIN, x);
    assertThat(operations(graph)).isEqualTo(29 + 1);
    Elementary.expand(graph, ScalarOp.COS, x);
    assertThat(operations(graph)).isEqualTo(32 + 2);
  }

  private static long operations(Graph graph) {
    return graph.nodes().stream().filter(node -> node.op() instanceof Op.Apply).count();
  }

  private static DoubleStream arguments(ScalarOp op, DType dtype) {
    Random random = new Random(1);
    DoubleStream anyBits =
        random
            .longs(SAMPLES / 4)
            .mapToDouble(
                bits ->
                    dtype == DType.F64
                        ? Double.longBitsToDouble(bits)
                        : Float.intBitsToFloat((int) bits));
    DoubleStream everyday = random.doubles(SAMPLES, -3, 3);
    DoubleStream anyScale = random.doubles(SAMPLES, -30, 34).map(e -> Math.pow(2, e));
    DoubleStream edges =
        DoubleStream.of(
            Double.MIN_VALUE,
            Double.MIN_NORMAL,
            Double.MAX_VALUE,
            Float.MIN_VALUE,
            Float.MIN_NORMAL,
            Float.MAX_VALUE);
    DoubleStream hard =
        switch (op) {
          case EXP ->
              DoubleStream.concat(
                  DoubleStream.of(87, 88.72283, 103.97, 708, 709.782712893384, 745.13),
                  random.ints(100, 0, 2200).mapToDouble(k -> k * Math.log(2) / 2));
          case TANH -> DoubleStream.of(0.23018412269578722, 0.223703384, 0.55, 9, 19, 20);
          case ATAN -> DoubleStream.of(0.5, 1, 2, Math.tan(0.5), Math.tan(1));
          case LOG -> IntStream.range(-40, 40).mapToDouble(k -> Math.pow(2, k / 2.0));
          default ->
              DoubleStream.concat(
                  DoubleStream.of(0x1p16, 0x1p30, Math.PI / 4),
                  IntStream.range(0, 34).boxed().flatMapToDouble(e -> nearQuarterTurns(dtype, e)));
        };
    DoubleStream around =
        DoubleStream.concat(edges, hard)
            .flatMap(
                x -> {
                  double unit = dtype == DType.F64 ? Math.ulp(x) : Math.ulp((float) x);
                  return DoubleStream.of(x - unit, x, x + unit, -x);
                });
    return Stream.of(anyBits, everyday, anyScale, around).flatMapToDouble(stream -> stream);
  }

  /**
   * The floats below {@code 2^(exponent + 1)} that come nearest to multiples of π/2: the last
   * convergents of the continued fraction of π/2 in units of their last place.
   */
  private static DoubleStream nearQuarterTurns(DType dtype, int exponent) {
    int precision = dtype == DType.F64 ? 53 : 24;
    double unit = Math.scalb(1.0, exponent + 1 - precision);
    MathContext digits = new MathContext(80);
    BigDecimal rest = Precise.PI.divide(new BigDecimal(2 * unit), digits);
    double previous = 0;
    double numerator = 1;
    while (true) {
      BigDecimal whole = rest.setScale(0, RoundingMode.FLOOR);
      double next = whole.doubleValue() * numerator + previous;
      if (next >= Math.scalb(1.0, precision)) {
        return DoubleStream.of(previous * unit, numerator * unit);
      }
      previous = numerator;
      numerator = next;
      rest = BigDecimal.ONE.divide(rest.subtract(whole), digits);
    }
  }

  private static double[] onVector(ScalarOp op, DType dtype, double[] xs) {
    Graph graph = new Graph();
    return numbers(graph, Elementary.expand(graph, op, vector(graph, dtype, xs)));
  }

  private static double[] numbers(Graph graph, Node value) {
    return Arrays.stream(new Interpreter(graph).value(value))
        .mapToDouble(value.dtype()::decode)
        .toArray();
  }

  private static Node vector(Graph graph, DType dtype, double... xs) {
    return graph.stack(
        Arrays.stream(xs).mapToObj(x -> graph.constant(dtype, dtype.encode(x))).toList());
  }

  private static double libm(ScalarOp op, DType dtype, double x) {
    return dtype.decode(Scalars.apply(op, dtype, dtype.encode(x), 0, 0));
  }
}
