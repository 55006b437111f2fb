package dev.loopless.diff;

import dev.loopless.diff.Coefficients.Coefficient;
import java.util.BitSet;
import java.util.Map;

/**
 * What sweeping an {@link EntryGraph} in one mode costs. An edge is paid for once for each
 * direction (a column of the Jacobian, in forward mode) that both reaches it and is wanted after
 * it. Eliminating other vertices changes neither set.
 */
final class SweepCost {
  /**
   * What the price depends on besides the graph.
   *
   * @param lanes how many directions one operation handles
   * @param symmetric whether only the Jacobian's upper triangle is wanted
   */
  record Model(int lanes, boolean symmetric) {}

  private final EntryGraph graph;
  private final int lanes;
  private final boolean backward;
  private final BitSet[] arriving;
  private final BitSet[] wanted;

  /** Room for {@link #width}, which is asked too often to allocate. */
  private final BitSet both = new BitSet();

  SweepCost(EntryGraph graph, SweepMode mode, Model model) {
    lanes = model.lanes;
    this.graph = graph;
    backward = mode == SweepMode.BACKWARD;
    int size = graph.size();
    int directions = backward ? graph.outputs() : graph.inputs();
    arriving = new BitSet[size];
    wanted = new BitSet[size];
    for (int step = 0; step < size; step++) {
      int vertex = backward ? size - 1 - step : step;
      arriving[vertex] = union(before(vertex), arriving);
      if (isSeed(vertex)) {
        arriving[vertex].set(position(vertex));
      }
    }
    for (int step = 0; step < size; step++) {
      int vertex = backward ? step : size - 1 - step;
      wanted[vertex] = union(after(vertex), wanted);
      if (!graph.isInner(vertex) && !isSeed(vertex)) {
        int diagonal = position(vertex);
        wanted[vertex].set(
            model.symmetric && !backward ? diagonal : 0,
            model.symmetric && backward ? diagonal + 1 : directions);
      }
    }
  }

  /** The edges that the sweep follows into a vertex. */
  Map<Integer, Coefficient> before(int vertex) {
    return backward ? graph.users(vertex) : graph.sources(vertex);
  }

  Map<Integer, Coefficient> after(int vertex) {
    return backward ? graph.sources(vertex) : graph.users(vertex);
  }

  /** The operations of the sweep and of its coefficients. */
  long total() {
    long total = graph.coefficients().operations();
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      total += sum(vertex);
    }
    return total;
  }

  /** The operations that compute one vertex. A sum's first term is not added to anything. */
  int sum(int vertex) {
    int total = before(vertex).isEmpty() ? 0 : -width(vertex, vertex);
    for (Map.Entry<Integer, Coefficient> edge : before(vertex).entrySet()) {
      total += term(edge.getKey(), vertex, edge.getValue());
    }
    return total;
  }

  /** The additions and multiplications for one edge. A seed is 1, so it needs no multiplying. */
  int term(int from, int to, Coefficient weight) {
    int width = width(from, to);
    int arithmetic = width * (weight.isUnit() || isSeed(from) ? 1 : 2);
    return lanes == 1 || width == 0 ? arithmetic : arithmetic + width + broadcast(weight);
  }

  /**
   * A vector costs more than its arithmetic: one operation for its masks and spills, and the
   * broadcast of its slope. A constant is only loaded, and any other must leave a register first.
   */
  private static int broadcast(Coefficient weight) {
    return weight.isUnit() ? 0 : weight.isKnown() ? 1 : 2;
  }

  private int width(int from, int to) {
    both.clear();
    both.or(arriving[from]);
    both.and(wanted[to]);
    return (both.cardinality() + lanes - 1) / lanes;
  }

  private boolean isSeed(int vertex) {
    return !graph.isInner(vertex) && (vertex < graph.inputs()) != backward;
  }

  /** Which input, or which output, a vertex is. */
  private int position(int vertex) {
    return vertex < graph.inputs() ? vertex : vertex - (graph.size() - graph.outputs());
  }

  private static BitSet union(Map<Integer, Coefficient> edges, BitSet[] sets) {
    BitSet union = new BitSet();
    edges.keySet().forEach(vertex -> union.or(sets[vertex]));
    return union;
  }
}
