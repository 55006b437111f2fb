package dev.loopless.front.math;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import java.util.stream.IntStream;

/** Solves, inverses and determinants of square matrices of floats, by LU or by Cholesky. */
public final class Factorizations {
  private Factorizations() {}

  /**
   * The matrix for Cholesky to factorize: the upper triangle, mirrored. If the lower one disagrees,
   * NaN is added to the first pivot, so the factorization fails. That term has no slope, and
   * vanishes where symmetry is proved.
   */
  public static Matrix checkedSymmetric(Algebra algebra, Matrix square) {
    Matrix a = algebra.floats(square);
    Shape shape = a.shape();
    Matrix upper = Rearrangements.symmetric(algebra, a, true);
    if (IntStream.range(0, a.size()).allMatch(at -> a.cell(at).equals(upper.cell(at)))) {
      return upper;
    }
    Matrix failure =
        algebra.map(
            WHERE,
            isNearlySymmetric(algebra, a),
            algebra.zeros(a.dtype(), Shape.SCALAR),
            algebra.real(Double.NaN));
    return algebra.map(ADD, upper, algebra.pick(shape, failure, at -> at == 0 ? 0 : -1));
  }

  /**
   * Whether the triangles agree to half the digits, once the diagonal is scaled to ones. That
   * leaves room for the cancellation in a product such as H * P * H', whatever the units of its
   * rows.
   */
  private static Matrix isNearlySymmetric(Algebra algebra, Matrix a) {
    Op.Rounding free = Op.Rounding.FREE;
    Shape shape = a.shape();
    Matrix difference = algebra.map(SUB, free, a, algebra.transpose(a));
    Matrix gaps = algebra.pick(shape, difference, at -> shape.row(at) < shape.col(at) ? at : -1);
    Matrix diagonal = Rearrangements.diagonalOf(algebra, a, 0);
    Matrix squares =
        algebra.map(
            MUL,
            free,
            algebra.map(FDIV, free, gaps, diagonal),
            algebra.map(FDIV, free, gaps, algebra.transpose(diagonal)));
    return algebra.map(
        CMPLE, Reductions.sum(algebra, squares), algebra.real(ScalarMath.epsilon(algebra)));
  }

  /** The X with {@code system * X == sides}, or with the system transposed. The shapes must fit. */
  public static Matrix solve(
      Algebra algebra, Matrix system, Op.Method method, boolean transposed, Matrix sides) {
    Pattern pattern = Algebra.pattern(system);
    boolean triangular =
        pattern.fits(Structure.LOWER_TRIANGULAR) || pattern.fits(Structure.UPPER_TRIANGULAR);
    Matrix dividend =
        triangular
            ? algebra.asDividend(sides, Rearrangements.diagonalOf(algebra, system, 0))
            : sides;
    return algebra.node(
        new Op.Solve(method),
        transposed && method == Op.Method.LU ? algebra.transpose(system) : system,
        dividend);
  }

  public static Matrix inverse(Algebra algebra, Matrix a, Op.Method method) {
    return method == Op.Method.LU && a.isScalar()
        ? algebra.map(FDIV, algebra.real(1), a)
        : algebra.node(new Op.Solve(method), a, algebra.diagonal(a.shape(), algebra.real(1)));
  }

  public static Matrix determinant(Algebra algebra, Matrix a, Op.Method method) {
    return method == Op.Method.LU && a.isScalar()
        ? a.entry(0)
        : algebra.node(new Op.Determinant(method, false), a);
  }
}
