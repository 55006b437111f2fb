package dev.loopless.diff;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.SQRT;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Respells lengths whose kinks at 0 cancel in a way that {@link Ties} cannot see. */
final class Lengths {
  private final Graph graph;
  private final Point point;

  /** For each vector, the norms that are taken of it and of its multiples. */
  private final Map<Expr, Set<Expr>> norms = new HashMap<>();

  Lengths(Graph graph, Point point) {
    this.graph = graph;
    this.point = point;
  }

  void noteNorms(Expr function) {
    for (Expr expr : Expr.reachable(List.of(function))) {
      if (expr.op() instanceof Op.Norm) {
        norms.computeIfAbsent(unscaled(expr.operand(0)), unused -> new HashSet<>()).add(expr);
      }
    }
  }

  /**
   * {@code sqrt(u)^2} becomes {@code 1 * u}, a new node that {@link Point} can give the value as
   * written. Beside a {@code norm(v)}, {@code norm(c * v)} becomes {@code abs(c) * norm(v)}.
   */
  Expr respelt(Expr expr) {
    if (isSquare(expr) && expr.operand(0).is(SQRT)) {
      return graph.free(MUL, graph.scalar(expr.dtype(), 1), expr.operand(0).operand(0));
    }
    return expr.op() instanceof Op.Norm
            && norms.getOrDefault(unscaled(expr.operand(0)), Set.of()).size() > 1
        ? withScaleOutside(expr.operand(0))
        : expr;
  }

  private boolean isSquare(Expr expr) {
    return (expr.is(MUL) && expr.operand(0).equals(expr.operand(1)))
        || (expr.is(POW)
            && expr.operand(0).is(SQRT)
            && expr.operand(1).shape().isScalar()
            && point.is(new Entry(expr.operand(1), 0), 2));
  }

  private Expr withScaleOutside(Expr vector) {
    int scaled = scaledOperand(vector);
    if (scaled < 0) {
      return graph.node(new Op.Norm(), vector);
    }
    Expr norm = withScaleOutside(vector.operand(scaled));
    return vector.is(NEG)
        ? graph.free(MUL, graph.scalar(norm.dtype(), 1), norm)
        : graph.free(
            vector.is(MUL) ? MUL : FDIV, norm, graph.free(ABS, vector.operand(1 - scaled)));
  }

  private static Expr unscaled(Expr vector) {
    int scaled = scaledOperand(vector);
    return scaled < 0 ? vector : unscaled(vector.operand(scaled));
  }

  /** The operand that a vector is a multiple of, or -1. */
  private static int scaledOperand(Expr vector) {
    if (vector.is(NEG)
        || ((vector.is(MUL) || vector.is(FDIV)) && vector.operand(1).shape().isScalar())) {
      return 0;
    }
    return vector.is(MUL) && vector.operand(0).shape().isScalar() ? 1 : -1;
  }
}
