package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.LOG;
import static dev.loopless.scalar.ScalarOp.MUL;

import dev.loopless.front.math.Decompositions;
import dev.loopless.front.math.MatrixFunctions;
import dev.loopless.front.math.Products;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;

/** Julia's {@code *} and {@code ^}, on scalars, matrices and {@code I}. */
final class Multiplications {
  private Multiplications() {}

  /**
   * An unparenthesized chain. Its matrices become one product, to be associated the cheapest way,
   * and its scalars are multiplied in the order written.
   */
  static Value chain(Algebra algebra, List<Value> factors) {
    Matrix scale = null;
    List<Matrix> matrices = new ArrayList<>();
    boolean hasIdentity = false;
    for (Value value : withSquaredNorms(algebra, factors)) {
      hasIdentity |= value instanceof Scaling;
      Matrix factor =
          value instanceof Scaling scaling
              ? scaling.factor()
              : Conversions.matrix(algebra, value, "*");
      if (!factor.isScalar()) {
        Products.append(algebra, matrices, factor);
        if (matrices.get(0).shape().rows() != 1 || factor.shape().cols() != 1) {
          continue;
        }
        // A row times a column is a scalar, which fits whatever comes next.
        factor = Products.product(algebra, matrices);
        matrices.clear();
        hasIdentity = false;
      } else if (value instanceof Scaling && isTrue(factor)) {
        continue;
      }
      scale = scale == null ? factor : ScalarMath.multiply(algebra, scale, factor);
    }
    if (matrices.isEmpty()) {
      Matrix scalar = scale == null ? Matrix.bool(true) : scale.entry(0);
      return hasIdentity ? new Scaling(scalar) : scalar;
    }
    Matrix product = Products.product(algebra, matrices);
    return (scale == null ? product : scaled(algebra, scale, product, matrices.size())).newArray();
  }

  /** The scalar of a chain of several matrices may be moved to wherever it costs least. */
  private static Matrix scaled(Algebra algebra, Matrix scale, Matrix product, int factors) {
    return factors > 1 && scale.dtype() != DType.BOOL
        ? algebra.map(MUL, Op.Rounding.FREE, scale, product)
        : ScalarMath.multiply(algebra, scale, product);
  }

  /** Finds the square in {@code k * n * n}, which multiplying from the left would miss. */
  private static List<Value> withSquaredNorms(Algebra algebra, List<Value> factors) {
    List<Value> merged = new ArrayList<>();
    for (Value factor : factors) {
      Matrix square =
          !merged.isEmpty()
                  && merged.get(merged.size() - 1) instanceof Matrix a
                  && factor instanceof Matrix b
              ? ScalarMath.squaredNorm(algebra, a, b)
              : null;
      if (square == null) {
        merged.add(factor);
      } else {
        merged.set(merged.size() - 1, square);
      }
    }
    return merged;
  }

  private static boolean isTrue(Matrix scalar) {
    return scalar.dtype() == DType.BOOL && scalar.cell(0).bits() != 0;
  }

  static Value power(Invocation call) {
    Algebra algebra = call.algebra();
    Matrix exponent = call.matrix(1);
    if (!exponent.isScalar()) {
      if (!exponent.shape().isSquare() || !call.matrix(0).isScalar()) {
        throw algebra.error(
            "a matrix as an exponent must be square, and its base a scalar",
            "write .^ for the power of each entry");
      }
      return MatrixFunctions.exponential(
          algebra, algebra.map(MUL, algebra.map(LOG, call.matrix(0)), exponent));
    } else if (call.get(0) instanceof Scaling scaling) {
      return new Scaling(ScalarMath.power(algebra, scaling.factor(), exponent));
    }
    Matrix base = call.matrix(0);
    if (base.isScalar()) {
      return ScalarMath.power(algebra, base, exponent);
    } else if (!base.shape().isSquare()) {
      throw algebra.error(
          "only a square matrix has powers, but this is " + base.describe(),
          "write .^ for the power of each entry");
    }
    Values known = algebra.known(exponent);
    double n = known == null ? Double.NaN : known.number(0);
    boolean hasSlope = exponent.dtype().isFloat() && algebra.dependsOnVariable(exponent);
    if (n != Math.rint(n)
        || Math.abs(n) > 0x1p53
        || (hasSlope && Decompositions.isSymmetric(algebra, base))) {
      return MatrixFunctions.power(
          algebra, FactorizationRows.symmetric(call), algebra.floats(exponent));
    }
    return Products.power(algebra, base, (long) n);
  }
}
