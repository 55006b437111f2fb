package dev.loopless.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;

import dev.loopless.matexpr.value.Algebra;
import dev.loopless.matexpr.value.Conversions;
import dev.loopless.matexpr.value.Matrix;
import dev.loopless.matexpr.value.Sharing;
import dev.loopless.matexpr.value.Value;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Solves, inverses and determinants, of a matrix or of its Cholesky factorization. */
public final class Factorizations {
  private Factorizations() {}

  static Value.Cholesky cholesky(Algebra algebra, Matrix square) {
    return new Value.Cholesky(symmetric(algebra, algebra.floats(square), true));
  }

  static Matrix symmetric(Algebra algebra, Matrix square, boolean fromUpper) {
    Shape shape = square.shape();
    return algebra.pick(
        shape,
        square,
        at -> fromUpper ? Math.max(at, shape.mirror(at)) : Math.min(at, shape.mirror(at)));
  }

  /** {@code C.L} or {@code C.U}. */
  public static Matrix factor(Algebra algebra, Value.Cholesky cholesky, String name) {
    Matrix lower = algebra.node(new Op.CholeskyFactor(), cholesky.symmetric());
    return switch (name) {
      case "L" -> lower.shared(Sharing.fresh().wrapped(Structure.LOWER_TRIANGULAR));
      case "U" ->
          algebra
              .transpose(lower)
              .shared(Sharing.fresh().protectedAs("part of a Cholesky factorization"));
      default ->
          throw algebra.error("a Cholesky factorization has the fields L and U, but no " + name);
    };
  }

  private static Matrix coefficients(Algebra algebra, Value value, String user) {
    if (value instanceof Value.Cholesky cholesky) {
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
    return value instanceof Value.Cholesky ? Op.Method.CHOLESKY : Op.Method.LU;
  }

  /** A scalar or a multiple of {@code I} as its scalar, else null. */
  private static @Nullable Matrix divisor(Value value) {
    return value instanceof Value.Scaling scaling
        ? scaling.factor()
        : value instanceof Matrix matrix && matrix.isScalar() ? matrix : null;
  }

  /** {@code by \ value}, or {@code value / by} if the operator says so. */
  static Value divide(Algebra algebra, Value value, Value by, String operator) {
    Matrix divisor = divisor(by);
    if (divisor != null) {
      return value instanceof Value.Scaling scaling
          ? new Value.Scaling(algebra.map(FDIV, scaling.factor(), divisor))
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
    boolean transposes = fromRight && !(by instanceof Value.Cholesky);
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
    int n = a.shape().rows();
    if (value instanceof Value.Cholesky || n > 4 || n == 0) {
      return algebra.node(new Op.Determinant(method(value), false), a);
    }
    IntFunction<Matrix> column =
        col -> algebra.pick(new Shape(n, 1), a, row -> a.shape().entry(row, col));
    return switch (n) {
      case 1 -> a.entry(0);
      case 2 ->
          Products.minors(algebra, column.apply(0), column.apply(1), new int[] {0}, new int[] {1});
      case 3 ->
          Products.dot(
              algebra, column.apply(0), Products.cross(algebra, column.apply(1), column.apply(2)));
      // Laplace's expansion by two columns. Each pair of rows meets the other two, in the order
      // that makes the four an even permutation.
      default ->
          Products.dot(
              algebra,
              Products.minors(
                  algebra,
                  column.apply(0),
                  column.apply(1),
                  new int[] {0, 0, 0, 1, 1, 2},
                  new int[] {1, 2, 3, 2, 3, 3}),
              Products.minors(
                  algebra,
                  column.apply(2),
                  column.apply(3),
                  new int[] {2, 3, 1, 0, 2, 0},
                  new int[] {3, 1, 2, 3, 0, 1}));
    };
  }
}
