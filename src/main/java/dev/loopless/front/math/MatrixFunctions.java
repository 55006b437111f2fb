package dev.loopless.front.math;

import dev.loopless.front.math.recipe.Doubling;
import dev.loopless.front.math.recipe.MatrixExponential;
import dev.loopless.front.math.recipe.MatrixLogarithm;
import dev.loopless.front.math.recipe.Spectral;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Shape;

/** Functions of square matrices of floats, and the solutions of matrix equations. */
public final class MatrixFunctions {
  private MatrixFunctions() {}

  public static Matrix exponential(Algebra algebra, Matrix a) {
    Matrix result = Decompositions.by(algebra, MatrixExponential.RECIPE, a);
    return symmetricLike(algebra, a, result);
  }

  public static Matrix squareRoot(Algebra algebra, Matrix symmetric) {
    return spectral(algebra, Spectral.SQUARE_ROOT, symmetric, algebra.real(0.5));
  }

  public static Matrix logarithm(Algebra algebra, Matrix symmetric) {
    return spectral(algebra, Spectral.LOGARITHM, symmetric, algebra.real(0));
  }

  /** Of a matrix that need not be symmetric. */
  public static Matrix principalLogarithm(Algebra algebra, Matrix a) {
    return Decompositions.by(algebra, MatrixLogarithm.RECIPE, a);
  }

  public static Matrix power(Algebra algebra, Matrix symmetric, Matrix exponent) {
    return spectral(algebra, Spectral.POWER, symmetric, exponent);
  }

  /** The X with {@code X = A * X * A' + Q}. */
  public static Matrix lyapunov(Algebra algebra, Matrix a, Matrix q) {
    requireShape(algebra, "Q", q, a.shape());
    return symmetricLike(algebra, q, Decompositions.by(algebra, Doubling.LYAPUNOV, a, q));
  }

  /** The stabilizing X with {@code X = A'XA - A'XB * ((R + B'XB) \ B'XA) + Q}. */
  public static Matrix riccati(Algebra algebra, Matrix a, Matrix b, Matrix q, Matrix r) {
    int inputs = b.shape().cols();
    requireShape(algebra, "B", b, new Shape(a.shape().rows(), inputs));
    requireShape(algebra, "Q", q, a.shape());
    requireShape(algebra, "R", r, new Shape(inputs, inputs));
    return mirrored(algebra, Decompositions.by(algebra, Doubling.RICCATI, a, b, q, r));
  }

  private static void requireShape(Algebra algebra, String name, Matrix matrix, Shape wanted) {
    if (!matrix.shape().equals(wanted)) {
      throw algebra.error(
          "%s must be %s to fit the other matrices, but this is %s"
              .formatted(name, Matrix.describe(wanted), Matrix.describe(matrix.shape())));
    }
  }

  private static Matrix spectral(Algebra algebra, Spectral function, Matrix symmetric, Matrix p) {
    return mirrored(algebra, Decompositions.by(algebra, function, symmetric, p));
  }

  /** Mirrors a result if its operand is symmetric, and stays so along every derivative. */
  private static Matrix symmetricLike(Algebra algebra, Matrix operand, Matrix result) {
    boolean stays =
        algebra.dependsOnVariable(operand)
            ? algebra.expr(operand).isMirrored()
            : Decompositions.isSymmetric(algebra, operand);
    return stays ? mirrored(algebra, result) : result;
  }

  private static Matrix mirrored(Algebra algebra, Matrix square) {
    return Rearrangements.symmetric(algebra, square, true).newArray();
  }
}
