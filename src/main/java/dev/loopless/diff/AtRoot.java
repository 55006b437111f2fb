package dev.loopless.diff;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import java.util.List;

/** Puts the root of an {@link Op.Implicit} in place of its unknown. */
final class AtRoot {
  private final Graph graph;
  private final Op unknown;
  private final Expr root;
  private final ExprMemo<Expr> replaced = new ExprMemo<>(this::needs, this::replace);

  AtRoot(Graph graph, Op unknown, Expr root) {
    this.graph = graph;
    this.unknown = unknown;
    this.root = root;
  }

  Expr of(Expr expr) {
    return replaced.of(expr);
  }

  /** An earlier order may have left a copy of the node inside, whose unknown is its own. */
  private List<Expr> needs(Expr expr) {
    Expr bound = expr.op() instanceof Op.Implicit ? expr.operand(0) : expr;
    return bound.op().equals(unknown) ? List.of() : expr.operands();
  }

  private Expr replace(Expr expr) {
    if (expr.op().equals(unknown)) {
      return root;
    }
    return needs(expr).isEmpty() ? expr : graph.rebuild(expr, replaced.of(expr.operands()));
  }
}
