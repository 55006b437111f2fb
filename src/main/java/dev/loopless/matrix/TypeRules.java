package dev.loopless.matrix;

import dev.loopless.scalar.Absence;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;

/**
 * The type of each operation. Front ends check their users' shapes first, so a mismatch here is a
 * bug of ours.
 */
final class TypeRules {
  private TypeRules() {}

  /** The result's shape alone, which is cheap enough to ask for before any limit is checked. */
  static Shape shape(Op op, List<Expr> operands) {
    if (op instanceof Op.Input input) {
      return input.shape();
    } else if (op instanceof Op.Constant constant) {
      return constant.values().shape();
    } else if (op instanceof Op.Gather gather) {
      return gather.shape();
    } else if (op instanceof Op.Jacobian jacobian) {
      return new Shape(operands.get(0).shape().size(), jacobian.directions().size());
    } else if (op instanceof Op.Transpose) {
      return operands.get(0).shape().transposed();
    } else if (op instanceof Op.Product || op instanceof Op.Solve) {
      for (int i = 1; i < operands.size(); i++) {
        require(operands.get(i - 1).shape().cols() == operands.get(i).shape().rows(), operands);
      }
      return new Shape(
          operands.get(0).shape().rows(), operands.get(operands.size() - 1).shape().cols());
    } else if (op instanceof Op.Refusal
        || op instanceof Op.Sum
        || op instanceof Op.Norm
        || op instanceof Op.Determinant
        || op instanceof Op.PositiveDefinite) {
      return Shape.SCALAR;
    }
    int rows = 1;
    int cols = 1;
    for (Expr operand : operands) {
      Shape shape = operand.shape();
      require(rows == 1 || shape.rows() == 1 || shape.rows() == rows, operands);
      require(cols == 1 || shape.cols() == 1 || shape.cols() == cols, operands);
      rows = rows == 1 ? shape.rows() : rows;
      cols = cols == 1 ? shape.cols() : cols;
    }
    return new Shape(rows, cols);
  }

  static DType dtype(Op op, List<Expr> operands) {
    if (op instanceof Op.Input input) {
      return input.dtype();
    } else if (op instanceof Op.Constant constant) {
      return constant.values().dtype();
    } else if (op instanceof Op.Cast cast) {
      return cast.dtype();
    } else if (op instanceof Op.PositiveDefinite) {
      return DType.BOOL;
    } else if (op instanceof Op.Refusal refusal) {
      return refusal.dtype();
    } else if (op instanceof Op.Jacobian) {
      return operands.get(0).dtype();
    }
    DType shared = operands.get(operands.size() - 1).dtype();
    boolean choice = op instanceof Op.Elementwise each && each.op() == ScalarOp.WHERE;
    for (int i = 0; i < operands.size(); i++) {
      require(operands.get(i).dtype() == (choice && i == 0 ? DType.BOOL : shared), operands);
    }
    if (op instanceof Op.Elementwise each) {
      require(each.op().accepts(shared) && each.op().arity() == operands.size(), operands);
      return each.op().result(shared);
    }
    return shared;
  }

  static Pattern pattern(Op op, List<Expr> operands, Shape shape) {
    if (op instanceof Op.Input input) {
      return Pattern.of(shape, input.structure());
    } else if (op instanceof Op.Constant constant) {
      return constant.pattern();
    } else if (op instanceof Op.Gather gather) {
      Picks picks = gather.picks();
      return Pattern.of(
          shape,
          at ->
              picks.operand(at) != Picks.ZERO
                  && operands.get(picks.operand(at)).pattern().has(picks.entry(at)));
    } else if (op instanceof Op.Transpose) {
      return operands.get(0).pattern().transposed();
    } else if (op instanceof Op.Elementwise each) {
      return Pattern.of(shape, at -> each.absence(operands, shape, at) != Absence.ABSENT);
    } else if (op instanceof Op.Product) {
      Pattern product = operands.get(0).pattern();
      for (Expr factor : operands.subList(1, operands.size())) {
        product = product.times(factor.pattern());
      }
      return product;
    } else if (op instanceof Op.Solve solve && solve.method() == Op.Method.LU) {
      // A Cholesky solve stays dense: a failed factorization turns every entry into NaN.
      return operands.get(0).pattern().inverse().times(operands.get(1).pattern());
    } else if (op instanceof Op.Cofactors) {
      return operands.get(0).pattern().inverse().transposed();
    } else if (op instanceof Op.CholeskyFactor) {
      Pattern coupled = operands.get(0).pattern().inverse();
      return Pattern.of(shape, at -> shape.row(at) >= shape.col(at) && coupled.has(at));
    } else if (op instanceof Op.Sum || op instanceof Op.Norm) {
      return Pattern.of(shape, at -> !operands.get(0).pattern().isEmpty());
    } else if (op instanceof Op.Directions || op instanceof Op.Cast) {
      return operands.get(0).pattern();
    }
    return Pattern.dense(shape);
  }

  private static void require(boolean condition, List<Expr> operands) {
    if (!condition) {
      throw new IllegalArgumentException("ill-typed operands " + operands);
    }
  }
}
