package dev.loopless.lower.elementary;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.COPYSIGN;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.FMA;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.OR;

import dev.loopless.scalar.Powers;
import dev.loopless.uir.Node;
import org.jspecify.annotations.Nullable;

/**
 * A whole power by squaring. Plain products would be more than 2 units off from the fifth power on,
 * so a fused multiply-add recovers what each one rounds away, and that is added back at the end.
 */
final class Power {
  /** Beyond this, libm is about as fast. */
  private static final int MAX_EXPONENT = 32;

  /** A product, and what rounding has taken from it. */
  private record Product(Node rounded, @Nullable Node lost) {}

  private Power() {}

  static boolean covers(double exponent) {
    return exponent == Math.rint(exponent)
        && Math.abs(exponent) >= 2
        && Math.abs(exponent) <= MAX_EXPONENT;
  }

  static Approximation of(NodeMath math, Node x, int exponent) {
    int n = Math.abs(exponent);
    Product all = Powers.bySquaring(new Product(x, null), n, (a, b) -> times(math, a, b));
    Node sum = all.lost == null ? all.rounded : math.apply(ADD, all.rounded, all.lost);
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

  /** {@code b} is either {@code a} or the exact base. */
  private static Product times(NodeMath math, Product a, Product b) {
    Node product = math.apply(MUL, a.rounded, b.rounded);
    Node lost = math.apply(FMA, a.rounded, b.rounded, math.apply(NEG, product));
    if (a.lost != null) {
      lost =
          a.equals(b)
              ? math.apply(FMA, math.apply(ADD, a.rounded, a.rounded), a.lost, lost)
              : math.apply(FMA, a.lost, b.rounded, lost);
    }
    return new Product(product, lost);
  }
}
