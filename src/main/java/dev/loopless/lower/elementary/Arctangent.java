package dev.loopless.lower.elementary;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.COPYSIGN;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.FMA;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.uir.Node;

/**
 * The angle of the point {@code (b, a)} in the first quadrant is {@code m π/4 + atan t}. For a
 * slope below ½, m is 0 and t is {@code a / b}. Above 2, m is 2 and t is {@code -b / a}. In between
 * m is 1 and t is {@code (a - b) / (a + b)}, whose numerator is exact there. So {@code |t| ≤ ½}.
 */
final class Arctangent {
  /** P in {@code atan t = t + t³ P(t²)}, fitted for |t| ≤ 0.5001, to 2^-57.7. */
  private static final double[] F64 = {
    -0.3333333333333298, 0.19999999999902998, -0.14285714276370967, 0.11111110658851091,
    -0.09090896222717423, 0.07692073541130347, -0.06663806619703642, 0.058582708028941555,
    -0.051218770708841614, 0.04186134539013928, -0.02742889731696484, 0.01011254188075537
  };

  /** Likewise, to 2^-31.7. */
  private static final double[] F32 = {
    -0.33333328, 0.19999553, -0.14273064, 0.10947971, -0.08007193, 0.039013226
  };

  private final NodeMath math;
  private final Node numerator;
  private final Node denominator;
  private final Node m;

  private Arctangent(NodeMath math, Node a, Node b) {
    this.math = math;
    Node flat = math.apply(CMPLT, math.apply(ADD, a, a), b);
    Node steep = math.apply(CMPLT, math.apply(ADD, b, b), a);
    numerator = math.apply(SUB, unless(steep, a), unless(flat, b));
    denominator = math.apply(ADD, unless(flat, a), unless(steep, b));
    m = math.apply(WHERE, steep, math.number(2), unless(flat, math.number(1)));
  }

  /** Covers every argument: a NaN fails both comparisons and comes out of the fraction. */
  static Node of(NodeMath math, Node y) {
    Arctangent reduced = new Arctangent(math, math.apply(ABS, y), math.number(1));
    return reduced.angle(reduced.m, reduced.denominator, y);
  }

  /** Left of the y axis the angle is π less that of the mirror image: m is 4 - m, and t is -t. */
  static Approximation of(NodeMath math, Node y, Node x) {
    Node a = math.apply(ABS, y);
    Node b = math.apply(ABS, x);
    Arctangent reduced = new Arctangent(math, a, b);
    Node two = math.number(2);
    Node m = math.apply(SUB, two, math.apply(COPYSIGN, math.apply(SUB, two, reduced.m), x));
    return new Approximation(
        reduced.angle(m, math.apply(COPYSIGN, reduced.denominator, x), y),
        math.isNotPositiveNormal(math.apply(ADD, a, b)));
  }

  private Node angle(Node eighthTurns, Node divisor, Node sign) {
    Node t = math.apply(FDIV, numerator, divisor);
    Node square = math.apply(MUL, t, t);
    Node restOfQuarterPi = math.number(math.choose(3.061616997868383e-17, -2.1855694e-8));
    Node small =
        math.apply(
            FMA,
            math.apply(MUL, t, square),
            math.polynomial(square, math.choose(F64, F32)),
            math.apply(MUL, eighthTurns, restOfQuarterPi));
    Node large = math.apply(FMA, eighthTurns, math.number(Math.PI / 4), t);
    return math.apply(COPYSIGN, math.apply(ADD, large, small), sign);
  }

  private Node unless(Node condition, Node value) {
    return math.apply(WHERE, condition, math.number(0), value);
  }
}
