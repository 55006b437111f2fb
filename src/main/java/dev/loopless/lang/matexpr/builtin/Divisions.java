package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;

import dev.loopless.front.math.Factorizations;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.matrix.Op;
import org.jspecify.annotations.Nullable;

/** Julia's solves, inverses and determinants, of a matrix or of its Cholesky factorization. */
final class Divisions {
  private Divisions() {}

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
    Matrix solution = Factorizations.solve(algebra, system, method(by), fromRight, sides);
    return fromRight ? algebra.transpose(solution) : solution;
  }

  static Matrix inverse(Algebra algebra, Value value) {
    return Factorizations.inverse(algebra, coefficients(algebra, value, "inv"), method(value));
  }

  static Matrix logDeterminant(Algebra algebra, Value value) {
    return algebra.node(
        new Op.Determinant(method(value), true), coefficients(algebra, value, "logdet"));
  }

  static Matrix determinant(Algebra algebra, Value value) {
    return Factorizations.determinant(algebra, coefficients(algebra, value, "det"), method(value));
  }
}
