package dev.loopless.diff;

import dev.loopless.matrix.Constants;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * Expressions at the point of differentiation, where each variable is just its value again and has
 * its structural zeros back, and each recipe is spelt out.
 */
final class Point {
  private final Graph graph;
  private final boolean forSpeed;
  private final ExprMemo<Expr> values =
      new ExprMemo<>(this::needs, ExprMemo.keepingNames(this::substitute));
  private final Map<Expr, Entry> originals = new HashMap<>();
  private final Constants constants = new Constants();

  Point(Graph graph, boolean forSpeed) {
    this.graph = graph;
    this.forSpeed = forSpeed;
  }

  Expr value(Expr expr) {
    Span origin = graph.origin();
    Expr value = values.of(expr);
    graph.at(origin);
    return value;
  }

  /** An entry's value, if it is known at compile time. */
  OptionalDouble number(Entry entry) {
    Expr matrix = value(entry.matrix());
    return constants.value(matrix, entry.index()).stream()
        .mapToDouble(matrix.dtype()::decode)
        .findAny();
  }

  boolean is(Entry entry, double number) {
    return constants.is(value(entry.matrix()), entry.index(), number);
  }

  /**
   * Records that an expression was rewritten only for its slopes, so that its value is taken from
   * the original: the whole matrix if the shapes agree, and otherwise the one entry.
   */
  void alias(Expr respelt, Entry original) {
    if (original.matrix().id() < respelt.id()) {
      originals.putIfAbsent(respelt, original);
    }
  }

  private List<Expr> needs(Expr expr) {
    Entry original = originals.get(expr);
    if (original != null) {
      return List.of(original.matrix());
    }
    return isFirstOperand(expr) ? List.of(expr.operand(0)) : expr.operands();
  }

  private static boolean isFirstOperand(Expr expr) {
    return expr.op() instanceof Op.Variable || expr.op() instanceof Op.Implicit;
  }

  private Expr substitute(Expr expr) {
    Entry original = originals.get(expr);
    if (original != null) {
      Expr whole = values.of(original.matrix());
      return whole.shape().equals(expr.shape())
          ? whole
          : graph.assemble(expr.dtype(), expr.shape(), at -> new Entry(whole, original.index()));
    }
    if (isFirstOperand(expr)) {
      return values.of(expr.operand(0));
    }
    Expr rebuilt = graph.rebuild(expr, values.of(expr.operands()));
    if (expr.op() instanceof Op.ByRecipe by) {
      // Going by the rebuilt node spells a recipe out once for all operands with these values.
      return values.of(
          rebuilt.equals(expr) ? by.recipe().value(graph, expr.operands(), forSpeed) : rebuilt);
    }
    return rebuilt;
  }
}
