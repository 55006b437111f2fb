package dev.loopless.lower.elementary;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.COPYSIGN;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.FMA;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.OR;

import dev.loopless.uir.Node;

/**
 * A whole power by squaring. Plain products would be more than 2 units off from the fifth power on,
 * so a fused multiply-add recovers what each one rounds away, and that is added back at the end.
 */
final class Power {
  /** Beyond this, libm is about as fast. */
  private static final int MAX_EXPONENT = 32;

  private Power() {}

  static boolean covers(double exponent) {
    return exponent == Math.rint(exponent)
        && Math.abs(exponent) >= 2
        && Math.abs(exponent) <= MAX_EXPONENT;
  }

  static Approximation of(NodeMath math, Node x, int exponent) {
    int n = Math.abs(exponent);
    Node high = x;
    Node low = null;
    for (int bit = Integer.highestOneBit(n) >> 1; bit != 0; bit >>= 1) {
      Node lost = roundedAway(math, high, high);
      low = low == null ? lost : math.apply(FMA, math.apply(ADD, high, high), low, lost);
      high = math.apply(MUL, high, high);
      if ((n & bit) != 0) {
        low = math.apply(FMA, low, x, roundedAway(math, high, x));
        high = math.apply(MUL, high, x);
      }
    }
    Node sum = low == null ? high : math.apply(ADD, high, low);
    // The sum of two zeros forgets their sign.
    Node power = n % 2 == 0 ? sum : math.apply(COPYSIGN, sum, x);
    double limit = math.choose(0x1p1000, 0x1p110);
    if (exponent > 0) {
      return new Approximation(power, math.exceeds(power, limit));
    }
    Node reciprocal = math.apply(FDIV, math.number(1), power);
    return new Approximation(
        reciprocal, math.apply(OR, math.exceeds(power, limit), math.exceeds(reciprocal, limit)));
  }

  private static Node roundedAway(NodeMath math, Node a, Node b) {
    return math.apply(FMA, a, b, math.apply(NEG, math.apply(MUL, a, b)));
  }
}
