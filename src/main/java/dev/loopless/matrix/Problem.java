package dev.loopless.matrix;

/**
 * What a {@link Recipe} finds, however it goes about it. Several results share one matrix, laid out
 * as each says.
 */
public enum Problem {
  /** The first operand, with no slope. */
  IGNORE_DERIVATIVES,
  /** Of {@code y, x, J}: {@code y}, with the slope {@code J} by {@code x}. */
  WITH_JACOBIAN,
  /**
   * Of a symmetric matrix: {@code [V λ]}, ascending, with signs as {@link #signWeight} says. Values
   * come from the upper triangle, and slopes from the symmetric part.
   */
  EIGEN,
  /** Of a matrix that is not wide: {@code [U; σ'; V]}, descending, with V's signs as for EIGEN. */
  SVD,
  /** Of a matrix that is not wide: the nearest one with orthonormal columns. */
  POLAR,
  /** Of a matrix that is not wide: the thin {@code [Q; R]}, with LAPACK's signs. */
  QR,
  /** {@code [L\U p]}: both triangles in one matrix, and the pivot rows counted from 1. */
  LU,
  /** Of {@code A, B}, with {@code A} of full column rank: the least-squares solution. */
  FIT,
  /**
   * Of {@code A, B, atol, rtol}: the shortest least-squares solution, once the singular values up
   * to {@code max(atol, rtol * σ₁)} are dropped.
   */
  SHORTEST_FIT,
  /** The matrix exponential. */
  EXPONENTIAL,
  /** Of a symmetric matrix, read as for EIGEN, and the exponent 1/2. */
  SQUARE_ROOT,
  /** Of a symmetric matrix, read as for EIGEN, and the exponent 0. */
  LOGARITHM,
  /** Of any square matrix with no eigenvalue on the negative axis or at 0. */
  PRINCIPAL_LOGARITHM,
  /** Of a symmetric matrix, read as for EIGEN, and an exponent. */
  POWER,
  /** Of a stable {@code A} and {@code Q}: the {@code X} with {@code X = A X A' + Q}. */
  LYAPUNOV,
  /** Of {@code A, B, Q, R}: the stabilizing solution of the discrete Riccati equation. */
  RICCATI,
  /** A step in the derivative rule of another problem. No elaborated kernel has one. */
  SLOPE;

  /**
   * An eigenvector has the sign that makes its sum with these weights positive. They are
   * transcendental, so that no vector of small whole numbers or their roots sums to zero.
   */
  public static double signWeight(int row) {
    return StrictMath.exp(-row / 4.0);
  }
}
