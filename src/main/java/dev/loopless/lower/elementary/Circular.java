package dev.loopless.lower.elementary;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.FMA;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SHL;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;
import static dev.loopless.scalar.ScalarOp.XOR;

import dev.loopless.uir.Node;

/**
 * Sine and cosine. With {@code x = k π/2 + r} and {@code |r| ≤ π/4}, each is the sine or cosine of
 * r, with a sign, as the last two bits of k say.
 */
final class Circular {
  /**
   * @param limit the largest argument for which r is both accurate and in the fitted interval
   * @param halfPi three floats whose sum is π/2. They are positive, so that -0.0 reduces to itself.
   * @param sine S in {@code sin r = r + r³ S(r²)}
   * @param cosine C in {@code cos r = 1 - r²/2 + r⁴ C(r²)}
   */
  @SuppressWarnings("ArrayRecordComponent") // Private tables that are never compared or changed.
  private record Constants(double limit, double[] halfPi, double[] sine, double[] cosine) {}

  /** Fitted for |r| ≤ 0.7854, to 2^-57.8. */
  private static final Constants F64 =
      new Constants(
          0x1p30,
          new double[] {1.5707963267948966, 6.123233995736765e-17, 1.082856673921914e-32},
          new double[] {
            -0.1666666666666663, 0.00833333333332184, -0.00019841269829358528,
            2.755731353851471e-6, -2.5050734389462895e-8, 1.5895433311137118e-10
          },
          new double[] {
            0.041666666666666595, -0.0013888888888873342, 2.4801587289002083e-5,
            -2.755731421704125e-7, 2.087570539658226e-9, -1.1358749282023383e-11
          });

  /** Fitted for |r| ≤ 0.79, to 2^-27.8. */
  private static final Constants F32 =
      new Constants(
          0x1p16,
          new double[] {1.5707963, 7.5497894e-8, 5.390303e-15},
          new double[] {-0.16666654, 0.008332106, -0.00019507883},
          new double[] {0.041666646, -0.0013887304, 2.4431201e-5});

  private final NodeMath math;
  private final Node uncovered;
  private final Node sinR;
  private final Node cosR;
  // Bits 0 and 1 of k, each alone in the place of a sign.
  private final Node quarterTurn;
  private final Node halfTurn;

  Circular(NodeMath math, Node x) {
    this.math = math;
    Constants constants = math.choose(F64, F32);
    uncovered = math.exceeds(x, constants.limit());

    Node rounder = math.number(math.rounder());
    Node rounded = math.apply(FMA, x, math.number(2 / Math.PI), rounder);
    Node k = math.apply(SUB, rounded, rounder);
    Node exact = math.apply(FMA, k, math.number(-constants.halfPi()[0]), x);
    Node nearly = math.apply(FMA, k, math.number(-constants.halfPi()[1]), exact);
    Node r = math.apply(FMA, k, math.number(-constants.halfPi()[2]), nearly);

    // The third part of π/2 counts only where r² is too small to, so the square need not wait.
    Node square = math.apply(MUL, nearly, nearly);
    // Adding 0.0 keeps the cube of -0.0 positive, and so its sine negative.
    Node cube = math.apply(FMA, r, square, math.number(0));
    sinR = math.apply(FMA, cube, math.polynomial(square, constants.sine()), r);
    cosR =
        math.apply(
            FMA,
            math.apply(MUL, square, square),
            math.polynomial(square, constants.cosine()),
            math.apply(FMA, square, math.number(-0.5), math.number(1)));

    Node turns = math.toBits(rounded);
    quarterTurn = math.apply(SHL, turns, math.integer(math.signPosition()));
    Node bothBits = math.apply(SHL, turns, math.integer(math.signPosition() - 1));
    halfTurn = math.apply(AND, bothBits, math.integer(math.bitsOf(-0.0)));
  }

  /** For k = 0, 1, 2, 3: sin r, cos r, -sin r, -cos r. */
  Approximation sine() {
    return select(sinR, cosR, halfTurn);
  }

  /** For k = 0, 1, 2, 3: cos r, -sin r, -cos r, sin r. */
  Approximation cosine() {
    return select(cosR, sinR, math.apply(XOR, halfTurn, quarterTurn));
  }

  private Approximation select(Node ifEven, Node ifOdd, Node sign) {
    Node odd = math.apply(CMPLT, quarterTurn, math.integer(0));
    Node chosen = math.toBits(math.apply(WHERE, odd, ifOdd, ifEven));
    return new Approximation(math.fromBits(math.apply(XOR, chosen, sign)), uncovered);
  }
}
