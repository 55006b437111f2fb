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
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;

/** Julia's {@code *} and {@code ^}, on scalars, matrices and {@code I}. */
final class Multiplications {
  private Multiplications() {}

  /**
   * An unparenthesized chain. A scalar result is a multiple of {@code I} if one follows the last
   * matrix.
   */
  static Value chain(Algebra algebra, List<Value> factors) {
    List<Matrix> matrices = new ArrayList<>();
    boolean hasIdentity = false;
    for (Value value : factors) {
      Matrix factor =
          value instanceof Scaling scaling
              ? scaling.factor()
              : Conversions.matrix(algebra, value, "*");
      hasIdentity = value instanceof Scaling || (hasIdentity && factor.isScalar());
      if (!(value instanceof Scaling && isTrue(factor))) {
        matrices.add(factor);
      }
    }
    Matrix product = Products.chain(algebra, matrices);
    return hasIdentity && product.isScalar() ? new Scaling(product) : product;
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
