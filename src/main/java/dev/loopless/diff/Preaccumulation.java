package dev.loopless.diff;

import dev.loopless.diff.Coefficients.Coefficient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Multiplies neighbouring slopes together once, so that a sweep need not apply each of them in
 * every direction. It is vertex elimination, the greatest saving first, for as long as one saves.
 */
final class Preaccumulation {
  /** A vertex with more paths through it never pays, and pricing it would be quadratic. */
  private static final int MAX_PATHS = 100;

  private record Move(int vertex, int change) implements Comparable<Move> {
    @Override
    public int compareTo(Move other) {
      return change != other.change
          ? Integer.compare(change, other.change)
          : Integer.compare(vertex, other.vertex);
    }
  }

  private final EntryGraph graph;
  private final SweepCost cost;
  private final PriorityQueue<Move> moves = new PriorityQueue<>();

  private Preaccumulation(EntryGraph graph, SweepCost cost) {
    this.graph = graph;
    this.cost = cost;
  }

  /** Changes the graph, which the cost is of. */
  static void apply(EntryGraph graph, SweepCost cost) {
    new Preaccumulation(graph, cost).run();
  }

  private void run() {
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      offer(vertex);
    }
    while (!moves.isEmpty()) {
      Move move = moves.remove();
      if (change(move.vertex) != move.change) {
        offer(move.vertex);
        continue;
      }
      List<Integer> neighbours = new ArrayList<>(graph.sources(move.vertex).keySet());
      neighbours.addAll(graph.users(move.vertex).keySet());
      graph.eliminate(move.vertex);
      neighbours.forEach(this::offer);
    }
  }

  private void offer(int vertex) {
    int change = change(vertex);
    if (change <= 0) {
      moves.add(new Move(vertex, change));
    }
  }

  /** How eliminating a vertex would change the number of operations. */
  private int change(int vertex) {
    long paths = (long) cost.before(vertex).size() * cost.after(vertex).size();
    if (!graph.canEliminate(vertex) || paths == 0 || paths > MAX_PATHS) {
      return Integer.MAX_VALUE;
    }
    Coefficients coefficients = graph.coefficients();
    List<Coefficient> made = new ArrayList<>();
    List<Coefficient> dropped = new ArrayList<>(cost.before(vertex).values());
    int change = -cost.sum(vertex);
    for (Map.Entry<Integer, Coefficient> out : cost.after(vertex).entrySet()) {
      int to = out.getKey();
      change -= cost.term(vertex, to, out.getValue());
      dropped.add(out.getValue());
      for (Map.Entry<Integer, Coefficient> in : cost.before(vertex).entrySet()) {
        int from = in.getKey();
        Coefficient weight = coefficients.times(in.getValue(), out.getValue());
        Coefficient parallel = cost.before(to).get(from);
        if (parallel != null) {
          weight = coefficients.plus(parallel, weight);
          change -= cost.term(from, to, parallel);
          dropped.add(parallel);
        }
        change += cost.term(from, to, weight);
        made.add(weight);
      }
    }
    return change + coefficients.priceOfExchange(dropped, made);
  }
}
