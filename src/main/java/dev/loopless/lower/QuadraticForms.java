package dev.loopless.lower;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Uses;
import dev.loopless.scalar.ScalarOp;

/**
 * Reads only one triangle of S in {@code X' * S * X}: with {@code S = U + U'} it is {@code T + T'}
 * for {@code T = X' * (U * X)}. That nearly halves the work for a thin X, unless {@code S * X} is
 * needed anyway. It is for scalar code, since a triangle leaves vector lanes idle.
 */
final class QuadraticForms {
  private final Graph graph;
  private final Uses uses;
  private final ExprMemo<Expr> rewritten = new ExprMemo<>(this::rewrite);

  private QuadraticForms(Kernel kernel) {
    graph = kernel.graph();
    uses = new Uses(kernel.results());
  }

  static Kernel split(Kernel kernel) {
    return kernel.withResults(new QuadraticForms(kernel).rewritten.of(kernel.results()));
  }

  private Expr rewrite(Expr expr) {
    Expr rebuilt = graph.rebuild(expr, rewritten.of(expr.operands()));
    for (int side = 0; expr.isProductOfTwo() && expr.dtype().isFloat() && side < 2; side++) {
      Expr inner = expr.operand(side);
      if (!inner.isProductOfTwo() || uses.isShared(inner)) {
        continue;
      }
      Expr middle = inner.operand(1 - side);
      Expr left = side == 0 ? inner.operand(0) : expr.operand(0);
      Expr right = side == 0 ? expr.operand(1) : inner.operand(1);
      if ((left.isTransposeOf(right) || right.isTransposeOf(left))
          && isSymmetric(middle)
          && pays(expr, inner, middle, left, right)) {
        Expr t =
            graph.product(
                rewritten.of(left), graph.product(half(rewritten.of(middle)), rewritten.of(right)));
        return graph.elementwise(ScalarOp.ADD, Op.Rounding.FREE, t, graph.transpose(t));
      }
    }
    return rebuilt;
  }

  /**
   * The usual way computes one triangle of the result, and this way all of T. A sparse X, such as a
   * Jacobian, is too full of ones for this count.
   */
  private static boolean pays(Expr outer, Expr inner, Expr middle, Expr left, Expr right) {
    Shape shape = middle.shape();
    Pattern upper = Pattern.of(shape, at -> middle.pattern().has(at) && at >= shape.mirror(at));
    long size = outer.shape().rows();
    long usual = multiplications(inner) + multiplications(outer) * (size + 1) / (2 * size);
    long split =
        upper.multiplications(right.pattern())
            + left.pattern().multiplications(upper.times(right.pattern()));
    return right.pattern().isDense() && split + (shape.rows() + size + 1) / 2 < usual;
  }

  private Expr half(Expr matrix) {
    Expr weights = graph.halfTriangle(matrix.dtype(), matrix.shape(), Structure.UPPER_TRIANGULAR);
    return graph.elementwise(ScalarOp.MUL, Op.Rounding.FREE, weights, matrix);
  }

  private static boolean isSymmetric(Expr matrix) {
    return (matrix.op() instanceof Op.Input input && input.structure() == Structure.SYMMETRIC)
        || matrix.isMirrored();
  }

  private static long multiplications(Expr pair) {
    return pair.operand(0).pattern().multiplications(pair.operand(1).pattern());
  }
}
