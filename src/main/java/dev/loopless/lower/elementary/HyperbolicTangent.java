package dev.loopless.lower.elementary;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.COPYSIGN;
import static dev.loopless.scalar.ScalarOp.EXP;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.uir.Node;

/**
 * For {@code a = |x|}, {@code tanh a} is {@code a - a³ P(a²) / Q(a²)} below ½ and {@code 1 - 2 /
 * (exp 2a + 1)} above, with one division for both. P and Q come from Lambert's continued fraction
 * {@code a / (1 + a² / (3 + a² / (5 + …)))}, cut off at 15 for f64 and at 9 for f32.
 */
final class HyperbolicTangent {
  private static final double[] P_F64 = {675675, 45045, 594, 1};
  private static final double[] Q_F64 = {2027025, 945945, 51975, 630, 1};
  private static final double[] P_F32 = {315, 14};
  private static final double[] Q_F32 = {945, 420, 15};

  /** Where the result passes ½. */
  private static final double LARGE = 0.55;

  /** From here on the result rounds to 1. */
  private static final double SATURATED = 20;

  private HyperbolicTangent() {}

  /** Covers every argument: a NaN fails both comparisons and comes out of the fraction. */
  static Node of(NodeMath math, Node x) {
    Node a = math.apply(ABS, x);
    Node square = math.apply(MUL, x, x);
    Node p = math.polynomial(square, math.choose(P_F64, P_F32));
    Node q = math.polynomial(square, math.choose(Q_F64, Q_F32));
    Node cubeP = math.apply(MUL, math.apply(MUL, a, square), p);

    Node limit = math.number(SATURATED);
    Node capped = math.apply(WHERE, math.apply(CMPLE, limit, a), limit, a);
    Node twice = math.apply(ADD, capped, capped);
    Node exp = math.fuses() ? Exponential.of(math, twice).value() : math.apply(EXP, twice);

    Node large = math.apply(CMPLE, math.number(LARGE), a);
    Node one = math.number(1);
    Node correction =
        math.apply(
            FDIV,
            math.apply(WHERE, large, math.number(2), cubeP),
            math.apply(WHERE, large, math.apply(ADD, exp, one), q));
    return math.apply(COPYSIGN, math.apply(SUB, math.apply(WHERE, large, one, a), correction), x);
  }
}
