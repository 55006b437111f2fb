package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import java.util.List;

/** Recognizes second derivatives, whose mixed partials are equal. */
final class Hessians {
  private Hessians() {}

  /** Whether a Jacobian's function is a scalar's gradient in the Jacobian's own directions. */
  static boolean isHessian(Expr jacobian) {
    if (!jacobian.shape().isSquare() || jacobian.shape().isScalar()) {
      return false;
    }
    Entry first = source(new Entry(jacobian.operand(0), 0));
    List<Direction> directions = Direction.of(jacobian);
    for (int row = 0; row < directions.size(); row++) {
      Entry slope = source(new Entry(jacobian.operand(0), row));
      Expr gradient = slope.matrix();
      if (!(gradient.op() instanceof Op.Jacobian)
          || !gradient.operand(0).equals(first.matrix().operand(0))
          || gradient.shape().row(slope.index()) != first.matrix().shape().row(first.index())
          || !Direction.of(gradient, gradient.shape().col(slope.index()))
              .equals(directions.get(row))) {
        return false;
      }
    }
    return true;
  }

  private static Entry source(Entry entry) {
    Entry found = entry.source();
    while (found.matrix().op() instanceof Op.Variable) {
      found = new Entry(found.matrix().operand(0), found.index()).source();
    }
    return found;
  }
}
