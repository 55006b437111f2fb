package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SUB;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;

/** Matrix products, chains of them, and powers. */
public final class Products {
  private Products() {}

  /**
   * An unparenthesized chain. Its matrices become one product, to be associated the cheapest way,
   * and its scalars are multiplied in the order written.
   */
  public static Value chain(Algebra algebra, List<Value> factors) {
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
        append(algebra, matrices, factor);
        if (matrices.get(0).shape().rows() != 1 || factor.shape().cols() != 1) {
          continue;
        }
        // A row times a column is a scalar, which fits whatever comes next.
        factor = product(algebra, matrices);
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
    Matrix product = product(algebra, matrices);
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

  private static void append(Algebra algebra, List<Matrix> chain, Matrix factor) {
    if (!chain.isEmpty()) {
      Shape left =
          new Shape(chain.get(0).shape().rows(), chain.get(chain.size() - 1).shape().cols());
      if (left.cols() != factor.shape().rows()) {
        String message = "cannot multiply " + Matrix.describe(left) + " by " + factor.describe();
        throw left.equals(factor.shape())
            ? algebra.error(
                message, "write .* for the product of entries, or transpose one side with '")
            : algebra.error(message);
      }
    }
    chain.add(factor);
  }

  /** The product of matrices whose shapes fit. */
  static Matrix product(Algebra algebra, List<Matrix> factors) {
    if (factors.size() == 1) {
      return factors.get(0);
    }
    DType dtype = algebra.common(factors) == DType.BOOL ? DType.I64 : algebra.common(factors);
    if (factors.stream().anyMatch(factor -> factor.size() == 0)) {
      int cols = factors.get(factors.size() - 1).shape().cols();
      return algebra.zeros(dtype, algebra.shape(factors.get(0).shape().rows(), cols));
    }
    return algebra.node(
        new Op.Product(),
        factors.stream().map(factor -> algebra.cast(factor, dtype)).toArray(Matrix[]::new));
  }

  static Matrix dot(Algebra algebra, Matrix a, Matrix b) {
    if (a.size() != b.size()) {
      throw algebra.error(
          "dot needs equal lengths, but these are " + a.describe() + " and " + b.describe());
    } else if (a.isScalar()) {
      return ScalarMath.multiply(algebra, a, b);
    } else if (a.shape().equals(b.shape()) && a.shape().cols() > 1) {
      return ReductionRows.sum(algebra, algebra.map(MUL, Op.Rounding.FREE, a, b));
    }
    Shape column = new Shape(a.size(), 1);
    return product(
        algebra,
        List.of(algebra.transpose(algebra.reshape(a, column)), algebra.reshape(b, column)));
  }

  static Matrix cross(Algebra algebra, Matrix a, Matrix b) {
    if (a.size() != 3 || b.size() != 3) {
      throw algebra.error(
          "cross needs two vectors of 3 entries, but these are "
              + a.describe()
              + " and "
              + b.describe());
    }
    return minors(algebra, a, b, new int[] {1, 2, 0}, new int[] {2, 0, 1});
  }

  /** The vector of a[i] * b[j] - a[j] * b[i], for each pair of i and j. */
  private static Matrix minors(Algebra algebra, Matrix a, Matrix b, int[] i, int[] j) {
    Shape shape = new Shape(i.length, 1);
    Op.Rounding free = Op.Rounding.FREE;
    return algebra.map(
        SUB,
        free,
        algebra.map(
            MUL, free, algebra.pick(shape, a, at -> i[at]), algebra.pick(shape, b, at -> j[at])),
        algebra.map(
            MUL, free, algebra.pick(shape, a, at -> j[at]), algebra.pick(shape, b, at -> i[at])));
  }

  static Matrix kron(Algebra algebra, Matrix a, Matrix b) {
    Shape outer = a.shape();
    Shape inner = b.shape();
    Shape shape =
        algebra.shape((long) outer.rows() * inner.rows(), (long) outer.cols() * inner.cols());
    return ScalarMath.multiply(
        algebra,
        algebra.pick(
            shape,
            a,
            at -> outer.entry(shape.row(at) / inner.rows(), shape.col(at) / inner.cols())),
        algebra.pick(
            shape,
            b,
            at -> inner.entry(shape.row(at) % inner.rows(), shape.col(at) % inner.cols())));
  }

  static Value power(Invocation call) {
    Algebra algebra = call.algebra();
    Matrix exponent = call.matrix(1);
    if (!exponent.isScalar()) {
      throw algebra.error(
          "a matrix as an exponent is the matrix exponential, which is not supported",
          "write .^ for the power of each entry");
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
    Values known = Conversions.known(algebra, exponent, "the power of a matrix");
    double n = known.number(0);
    if (n != Math.rint(n) || Math.abs(n) > 0x1p53) {
      throw algebra.error(
          "the power of a matrix must be an integer", "write .^ for the power of each entry");
    } else if (n == 0) {
      return algebra.diagonal(base.shape(), Matrix.number(base.dtype(), 1));
    }
    Matrix factor = n < 0 ? Factorizations.inverse(algebra, base) : base;
    return ScalarMath.bySquaring(
            factor, (long) Math.abs(n), (a, b) -> product(algebra, List.of(a, b)))
        .newArray();
  }
}
