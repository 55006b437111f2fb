package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Solves, inverses and determinants, of a matrix or of its Cholesky factorization. */
public final class Factorizations {
  private Factorizations() {}

  /**
   * Factorizes the upper triangle. If the lower one disagrees, NaN is added to the first pivot, so
   * the factorization fails. That term has no slope, and vanishes where symmetry is proved.
   */
  static Cholesky cholesky(Algebra algebra, Matrix square) {
    Matrix a = algebra.floats(square);
    Shape shape = a.shape();
    Matrix upper = symmetric(algebra, a, true);
    if (IntStream.range(0, a.size()).allMatch(at -> a.cell(at).equals(upper.cell(at)))) {
      return new Cholesky(upper);
    }
    Matrix failure =
        algebra.map(
            WHERE,
            isNearlySymmetric(algebra, a),
            algebra.zeros(a.dtype(), Shape.SCALAR),
            algebra.real(Double.NaN));
    return new Cholesky(
        algebra.map(ADD, upper, algebra.pick(shape, failure, at -> at == 0 ? 0 : -1)));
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
    Matrix diagonal = ArrayRows.diagonalOf(algebra, a, 0);
    Matrix squares =
        algebra.map(
            MUL,
            free,
            algebra.map(FDIV, free, gaps, diagonal),
            algebra.map(FDIV, free, gaps, algebra.transpose(diagonal)));
    return algebra.map(
        CMPLE, ReductionRows.sum(algebra, squares), algebra.real(ScalarMath.epsilon(algebra)));
  }

  static Matrix symmetric(Algebra algebra, Matrix square, boolean fromUpper) {
    Shape shape = square.shape();
    return algebra.pick(
        shape,
        square,
        at -> fromUpper ? Math.max(at, shape.mirror(at)) : Math.min(at, shape.mirror(at)));
  }

  /** {@code C.L} or {@code C.U}. */
  public static Matrix factor(Algebra algebra, Cholesky cholesky, String name) {
    Matrix lower = algebra.node(new Op.CholeskyFactor(), cholesky.symmetric());
    return switch (name) {
      case "L" -> lower.shared(Aliasing.fresh().wrapped(Structure.LOWER_TRIANGULAR));
      case "U" ->
          algebra
              .transpose(lower)
              .shared(Aliasing.fresh().protectedAs("part of a Cholesky factorization"));
      default ->
          throw algebra.error("a Cholesky factorization has the fields L and U, but no " + name);
    };
  }

  private static Matrix coefficients(Algebra algebra, Value value, String user) {
    if (value instanceof Cholesky cholesky) {
      return cholesky.symmetric();
    }
    Matrix matrix = Conversions.matrix(algebra, value, user);
    if (!matrix.shape().isSquare()) {
      String message = user + " needs a square matrix, but this is " + matrix.describe();
      throw switch (user) {
        case "\\" ->
            algebra.error(message, "least squares is not supported: write (A' * A) \\ (A' * b)");
        case "/" -> algebra.error(message, "write ./ to divide entry by entry");
        default -> algebra.error(message);
      };
    }
    return algebra.floats(matrix);
  }

  private static Op.Method method(Value value) {
    return value instanceof Cholesky ? Op.Method.CHOLESKY : Op.Method.LU;
  }

  /** A scalar or a multiple of {@code I} as its scalar, else null. */
  private static @Nullable Matrix divisor(Value value) {
    return value instanceof Scaling scaling
        ? scaling.factor()
        : value instanceof Matrix matrix && matrix.isScalar() ? matrix : null;
  }

  /** {@code by \ value}, or {@code value / by} if the operator says so. */
  static Value divide(Algebra algebra, Value value, Value by, String operator) {
    Matrix divisor = divisor(by);
    if (divisor != null) {
      return value instanceof Scaling scaling
          ? new Scaling(algebra.map(FDIV, scaling.factor(), divisor))
          : algebra.map(FDIV, Conversions.matrix(algebra, value, operator), divisor);
    }
    boolean fromRight = operator.equals("/");
    Matrix system = coefficients(algebra, by, operator);
    Matrix given = Conversions.sized(algebra, value, system.shape(), operator);
    Matrix sides = algebra.floats(fromRight ? algebra.transpose(given) : given);
    if (system.isScalar() && sides.shape().rows() != 1) {
      return algebra.map(MUL, given, inverse(algebra, by));
    } else if (sides.shape().rows() != system.shape().rows()) {
      String message =
          fromRight
              ? "cannot divide " + Matrix.describe(given.shape()) + " by " + by.describe()
              : "cannot solve " + by.describe() + " for " + Matrix.describe(given.shape());
      throw given.isScalar()
          ? algebra.error(message, "write inv(A) for the inverse, or ./ to divide entry by entry")
          : algebra.error(message);
    }
    boolean transposes = fromRight && !(by instanceof Cholesky);
    Pattern pattern = Algebra.pattern(system);
    if (pattern.fits(Structure.LOWER_TRIANGULAR) || pattern.fits(Structure.UPPER_TRIANGULAR)) {
      sides = algebra.asDividend(sides, ArrayRows.diagonalOf(algebra, system, 0));
    }
    Matrix solution =
        algebra.node(
            new Op.Solve(method(by)), transposes ? algebra.transpose(system) : system, sides);
    return fromRight ? algebra.transpose(solution) : solution;
  }

  static Matrix inverse(Algebra algebra, Value value) {
    Matrix system = coefficients(algebra, value, "inv");
    return value instanceof Matrix && system.isScalar()
        ? algebra.map(FDIV, algebra.real(1), system)
        : algebra.node(
            new Op.Solve(method(value)), system, algebra.diagonal(system.shape(), algebra.real(1)));
  }

  static Matrix logDeterminant(Algebra algebra, Value value) {
    return algebra.node(
        new Op.Determinant(method(value), true), coefficients(algebra, value, "logdet"));
  }

  static Matrix determinant(Algebra algebra, Value value) {
    Matrix a = coefficients(algebra, value, "det");
    return value instanceof Matrix && a.isScalar()
        ? a.entry(0)
        : algebra.node(new Op.Determinant(method(value), false), a);
  }
}
