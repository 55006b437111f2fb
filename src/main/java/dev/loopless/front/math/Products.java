package dev.loopless.front.math;

import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Repetition;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Powers;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;

/** Products and powers of matrices. */
public final class Products {
  private Products() {}

  /**
   * Multiplies matrices as one product, to be associated the cheapest way, and scalars in the order
   * written.
   */
  public static Matrix chain(Algebra algebra, List<Matrix> factors) {
    Matrix scale = null;
    List<Matrix> matrices = new ArrayList<>();
    for (Matrix factor : withSquaredNorms(algebra, factors)) {
      Matrix scalar = factor;
      if (!factor.isScalar()) {
        append(algebra, matrices, factor);
        if (matrices.get(0).shape().rows() != 1 || factor.shape().cols() != 1) {
          continue;
        }
        // A row times a column is a scalar, which fits whatever comes next.
        scalar = product(algebra, matrices);
        matrices.clear();
      }
      scale = scale == null ? scalar : ScalarMath.multiply(algebra, scale, scalar);
    }
    if (matrices.isEmpty()) {
      return scale == null ? Matrix.bool(true) : scale.entry(0);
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
  private static List<Matrix> withSquaredNorms(Algebra algebra, List<Matrix> factors) {
    List<Matrix> merged = new ArrayList<>();
    for (Matrix factor : factors) {
      Matrix square =
          merged.isEmpty()
              ? null
              : ScalarMath.squaredNorm(algebra, merged.get(merged.size() - 1), factor);
      if (square == null) {
        merged.add(factor);
      } else {
        merged.set(merged.size() - 1, square);
      }
    }
    return merged;
  }

  /** Adds a factor to a chain, or says why its shape does not fit. */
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
  public static Matrix product(Algebra algebra, List<Matrix> factors) {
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

  public static Matrix dot(Algebra algebra, Matrix a, Matrix b) {
    if (a.size() != b.size()) {
      throw algebra.error(
          "dot needs equal lengths, but these are " + a.describe() + " and " + b.describe());
    } else if (a.isScalar()) {
      return ScalarMath.multiply(algebra, a, b);
    } else if (a.shape().equals(b.shape()) && a.shape().cols() > 1) {
      return Reductions.sum(algebra, algebra.map(MUL, Op.Rounding.FREE, a, b));
    }
    Shape column = new Shape(a.size(), 1);
    return product(
        algebra,
        List.of(algebra.transpose(algebra.reshape(a, column)), algebra.reshape(b, column)));
  }

  public static Matrix cross(Algebra algebra, Matrix a, Matrix b) {
    if (a.size() != 3 || b.size() != 3) {
      throw algebra.error(
          "cross needs two vectors of 3 entries, but these are "
              + a.describe()
              + " and "
              + b.describe());
    }
    // Each entry is a[i] * b[j] - a[j] * b[i].
    int[] i = {1, 2, 0};
    int[] j = {2, 0, 1};
    Shape shape = new Shape(3, 1);
    Op.Rounding free = Op.Rounding.FREE;
    return algebra.map(
        SUB,
        free,
        algebra.map(
            MUL, free, algebra.pick(shape, a, at -> i[at]), algebra.pick(shape, b, at -> j[at])),
        algebra.map(
            MUL, free, algebra.pick(shape, a, at -> j[at]), algebra.pick(shape, b, at -> i[at])));
  }

  public static Matrix kron(Algebra algebra, Matrix a, Matrix b) {
    Shape outer = a.shape();
    Shape inner = b.shape();
    Matrix tiled = Rearrangements.repeat(algebra, b, outer);
    Shape shape = tiled.shape();
    Matrix stretched =
        algebra.pick(
            shape,
            a,
            at -> outer.entry(shape.row(at) / inner.rows(), shape.col(at) / inner.cols()));
    return ScalarMath.multiply(algebra, stretched, tiled);
  }

  /** An integer power of a square matrix. */
  public static Matrix power(Algebra algebra, Matrix base, long n) {
    if (n == 0) {
      return algebra.diagonal(base.shape(), Matrix.number(base.dtype(), 1));
    }
    Matrix factor =
        n < 0 ? Factorizations.inverse(algebra, algebra.floats(base), Op.Method.LU) : base;
    return Powers.bySquaring(factor, Math.abs(n), (a, b) -> product(algebra, List.of(a, b)))
        .newArray();
  }

  /** A power of a square matrix of floats by a whole float of run time, in a loop that squares. */
  public static Matrix power(Algebra algebra, Matrix base, Matrix exponent) {
    Formula n = new Formula(algebra, exponent);
    Matrix factor =
        algebra.map(
            WHERE, n.below(0).matrix(), Factorizations.inverse(algebra, base, Op.Method.LU), base);
    List<Matrix> first =
        List.of(n.isFinite().matrix(), power(algebra, base, 0), factor, n.abs().matrix());
    return Repetition.loop(
            algebra,
            "power",
            first,
            state -> {
              Matrix square = state.get(2);
              Formula rest = n.of(state.get(3));
              Formula half = rest.times(0.5).apply(ScalarOp.TRUNC);
              Matrix sofar =
                  algebra.map(
                      WHERE,
                      half.times(2).is(rest).matrix(),
                      state.get(1),
                      product(algebra, List.of(state.get(1), square)));
              return List.of(
                  half.above(0).matrix(),
                  sofar,
                  product(algebra, List.of(square, square)),
                  half.matrix());
            })
        .get(1);
  }
}
