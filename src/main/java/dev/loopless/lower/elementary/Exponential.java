package dev.loopless.lower.elementary;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.FMA;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SHL;
import static dev.loopless.scalar.ScalarOp.SUB;

import dev.loopless.uir.Node;

/** With {@code x = k log 2 + r}, {@code exp x} is {@code exp r} with k added to its exponent. */
final class Exponential {
  /** P in {@code exp r = 1 + r + r² P(r)}, fitted for |r| ≤ 0.3466, to 2^-56.3. */
  private static final double[] F64 = {
    0.5000000000000011, 0.16666666666666413, 0.04166666666653018, 0.008333333333494425,
    0.0013888888943622386, 0.00019841269506638517, 2.480149310779086e-5, 2.755758633872814e-6,
    2.763024493582676e-7, 2.5000066821252262e-8
  };

  /** Likewise, to 2^-27.9. */
  private static final double[] F32 = {0.49999994, 0.16666521, 0.04166839, 0.008368716, 0.00138146};

  private Exponential() {}

  static Approximation of(NodeMath math, Node x) {
    Node rounder = math.number(math.rounder());
    Node rounded = math.apply(FMA, x, math.number(1 / Logarithm.OF_TWO), rounder);
    Node k = math.apply(SUB, rounded, rounder);
    Node exact = math.apply(FMA, k, math.number(-Logarithm.OF_TWO), x);
    double restOfLogTwo = math.choose(2.3190468138462996e-17, -1.9046542e-9);
    Node r = math.apply(FMA, k, math.number(-restOfLogTwo), exact);
    Node expR =
        math.apply(
            FMA,
            math.apply(MUL, r, r),
            math.polynomial(r, math.choose(F64, F32)),
            math.apply(ADD, r, math.number(1)));
    Node exponent = math.apply(SHL, math.toBits(rounded), math.integer(math.fractionBits()));
    Node value = math.fromBits(math.apply(ADD, math.toBits(expR), exponent));
    // Up to these limits the result is neither subnormal nor infinite.
    return new Approximation(value, math.exceeds(x, math.choose(708, 87)));
  }
}
