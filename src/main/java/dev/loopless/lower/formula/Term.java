package dev.loopless.lower.formula;

/**
 * One signed product in a sum. A lone factor is paired with the constant 1.
 *
 * @param role equal for the terms that play the same part in neighbouring entries, such as the k-th
 *     of each entry of a matrix product, so that they can share a vector operation
 */
public record Term(long role, boolean negative, Scalar left, Scalar right) {
  public static Term plus(long role, Scalar left, Scalar right) {
    return new Term(role, false, left, right);
  }

  public static Term minus(long role, Scalar left, Scalar right) {
    return new Term(role, true, left, right);
  }

  /** A role made of two parts. Should two roles ever collide, a vector is merely less regular. */
  public static long role(long outer, long inner) {
    return (outer * 0x9E3779B97F4A7C15L + inner) * 0xC2B2AE3D27D4EB4FL;
  }

  public boolean isProduct() {
    return !left.isOne() && !right.isOne();
  }

  /** The factor of a term that is no product. */
  public Scalar loneFactor() {
    return left.isOne() ? right : left;
  }
}
