package dev.loopless.lower.elementary;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.FMA;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SHR;
import static dev.loopless.scalar.ScalarOp.SUB;

import dev.loopless.uir.Node;

/**
 * With {@code x = 2^k m} and m between √½ and √2, {@code log x = k log 2 + log m}. Let {@code f = m
 * - 1} and {@code s = -f / (m + 1)}. Then {@code log m = -2 atanh s = f + s (f + s² P(s²))}, in
 * which f is exact and the rounding of s touches only the smaller term.
 */
final class Logarithm {
  static final double OF_TWO = 0.6931471805599453;

  /** P, fitted for |s| ≤ 0.1716, to 2^-59.4. */
  private static final double[] F64 = {
    -0.6666666666666734,
    -0.39999999999416685,
    -0.2857142874202641,
    -0.22222198603663634,
    -0.1818356302248792,
    -0.15314077732594888,
    -0.147957325712467
  };

  /** Likewise, to 2^-30.2. */
  private static final double[] F32 = {-0.66666776, -0.39977583, -0.2987083};

  private Logarithm() {}

  static Approximation of(NodeMath math, Node x) {
    // Counted from √½, the exponent field is k and the fraction field places m.
    Node origin = math.integer(math.bitsOf(Math.sqrt(0.5)));
    Node fields = math.apply(SUB, math.toBits(x), origin);
    Node k = toFloat(math, math.apply(SHR, fields, math.integer(math.fractionBits())));
    Node fraction = math.apply(AND, fields, math.integer((1L << math.fractionBits()) - 1));
    Node m = math.fromBits(math.apply(ADD, fraction, origin));

    Node f = math.apply(SUB, m, math.number(1));
    Node s = math.apply(FDIV, f, math.apply(SUB, math.number(-1), m));
    Node square = math.apply(MUL, s, s);
    Node series = math.apply(FMA, square, math.polynomial(square, math.choose(F64, F32)), f);
    Node logM = math.apply(FMA, s, series, f);
    return new Approximation(
        math.apply(FMA, k, math.number(OF_TWO), logM), math.isNotPositiveNormal(x));
  }

  /** AVX2 has no instruction that converts 64-bit integers. */
  private static Node toFloat(NodeMath math, Node small) {
    Node sum = math.fromBits(math.apply(ADD, small, math.integer(math.bitsOf(math.rounder()))));
    return math.apply(SUB, sum, math.number(math.rounder()));
  }
}
