package dev.loopless.diff;

import dev.loopless.diff.Differential.Term;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;

/** One pass over a linear graph, or over its transpose, that carries all directions at once. */
final class Sweep {
  private final boolean backward;
  private final LinearGraph linear;
  private final Tangents tangents;
  private final List<Tangent> values;

  Sweep(LinearGraph linearized, SweepMode mode, DType dtype, int pass) {
    backward = mode == SweepMode.BACKWARD;
    linear = backward ? linearized.transposed() : linearized;
    tangents = new Tangents(linear.graph(), dtype, linear.input().shape().size(), pass);
    values = spread(0, tangents.seed());
  }

  Tangents tangents() {
    return tangents;
  }

  Expr jacobian() {
    return asJacobian(tangents.settle(last(values)));
  }

  /** The tangent, or the adjoint, of a vertex of the graph as it was linearized. */
  Tangent at(Differential vertex) {
    return values.get(position(vertex));
  }

  /** What reaches the end of the pass from a tangent, or an adjoint, at one vertex. */
  Tangent from(Differential vertex, Tangent start) {
    return last(spread(position(vertex), start));
  }

  /** Arranges a value at the end of the pass with a row for each entry of the function. */
  Expr asJacobian(Expr value) {
    Shape shape = new Shape(linear.output().shape().size(), tangents.directions());
    Expr matrix = linear.graph().reshape(value, shape);
    return backward ? linear.graph().transpose(matrix) : matrix;
  }

  private int position(Differential vertex) {
    return backward ? values.size() - 1 - vertex.index() : vertex.index();
  }

  private List<Tangent> spread(int start, Tangent seed) {
    List<Tangent> found = new ArrayList<>();
    for (Differential vertex : linear.vertices()) {
      found.add(vertex.index() == start ? seed : sum(vertex, found));
    }
    return found;
  }

  private Tangent sum(Differential vertex, List<Tangent> earlier) {
    Accumulator sum = new Accumulator(tangents, vertex.shape());
    for (Term term : vertex.terms()) {
      Tangent source = earlier.get(term.source().index());
      if (source.isZero()) {
        continue;
      }
      if (vertex.terms().size() == 1) {
        return tangents.apply(term, source, vertex.shape());
      } else if (term.map() instanceof EntryRoute route) {
        sum.add(source, route); // Routes that never meet then need no addition.
      } else {
        sum.add(
            tangents.apply(term, source, vertex.shape()),
            EntryRoute.identity(vertex.shape().size()));
      }
    }
    return sum.sum();
  }

  private static Tangent last(List<Tangent> tangents) {
    return tangents.get(tangents.size() - 1);
  }
}
