package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;

import dev.loopless.front.math.Decompositions;
import dev.loopless.front.math.Factorizations;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Decomposition;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.matrix.Op;
import org.jspecify.annotations.Nullable;

/** Julia's solves, inverses and determinants, of a matrix or of a factorization. */
final class Divisions {
  private Divisions() {}

  private static Matrix coefficients(Algebra algebra, Value value, String user) {
    if (value instanceof Cholesky cholesky) {
      return cholesky.symmetric();
    }
    Matrix matrix =
        value instanceof Decomposition factors
            ? factors.source()
            : Conversions.matrix(algebra, value, user);
    String message = user + " needs a square matrix, but this is " + value.describe();
    boolean fits = user.equals("\\") || user.equals("/");
    if (user.equals("/") && matrix.shape().cols() == 1 && !matrix.isScalar()) {
      throw algebra.error(
          "cannot divide by " + value.describe(),
          "write ./ to divide entry by entry, or multiply by pinv(v)");
    } else if (!matrix.shape().isSquare() && (!fits || is(value, Decomposition.Kind.LU))) {
      throw algebra.error(message);
    }
    return algebra.floats(matrix);
  }

  private static boolean is(Value value, Decomposition.Kind kind) {
    return value instanceof Decomposition factors && factors.kind() == kind;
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
    int equations = fromRight ? system.shape().cols() : system.shape().rows();
    Matrix given = Conversions.sized(algebra, value, algebra.shape(equations, equations), operator);
    Matrix sides = algebra.floats(fromRight ? algebra.transpose(given) : given);
    if (system.isScalar() && sides.shape().rows() != 1) {
      return algebra.map(MUL, given, inverse(algebra, by));
    } else if (sides.shape().rows() != equations) {
      String message =
          fromRight
              ? "cannot divide " + Matrix.describe(given.shape()) + " by " + by.describe()
              : "cannot solve " + by.describe() + " for " + Matrix.describe(given.shape());
      throw given.isScalar()
          ? algebra.error(message, "write inv(A) for the inverse, or ./ to divide entry by entry")
          : algebra.error(message);
    }
    Matrix solution;
    if (system.shape().isSquare()
        && !is(by, Decomposition.Kind.QR)
        && !is(by, Decomposition.Kind.SVD)) {
      solution = Factorizations.solve(algebra, system, method(by), fromRight, sides);
    } else {
      Matrix left = fromRight ? algebra.transpose(system) : system;
      solution =
          is(by, Decomposition.Kind.QR)
              ? Decompositions.fit(algebra, left, sides)
              : Decompositions.shortestFit(algebra, left, sides);
    }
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
