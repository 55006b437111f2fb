package dev.loopless.diff;

import dev.loopless.matrix.Analysis;
import dev.loopless.matrix.Constants;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.source.Span;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Expressions at the point of differentiation, where each variable is just its value again and has
 * its structural zeros back.
 */
final class Point {
  private final Graph graph;
  private final Analysis<Expr> values = new Analysis<>(this::substitute);
  private final Constants constants = new Constants();

  Point(Graph graph) {
    this.graph = graph;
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

  private Expr substitute(Expr expr) {
    List<Expr> operands = values.of(expr.operands());
    return expr.op() instanceof Op.Variable ? operands.get(0) : graph.rebuild(expr, operands);
  }
}
