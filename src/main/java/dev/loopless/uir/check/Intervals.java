package dev.loopless.uir.check;

import dev.loopless.scalar.Interval;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import java.util.ArrayList;
import java.util.List;

/** The interval analysis of one graph. It keeps up with the graph as that grows. */
public final class Intervals {
  private final List<Node> nodes;
  private final List<Interval> known = new ArrayList<>();

  public Intervals(Graph graph) {
    nodes = graph.nodes();
  }

  /** Holds every value that an integer or {@code bool} node has in any lane. */
  public Interval of(Node node) {
    List<Interval> operands = new ArrayList<>();
    while (known.size() <= node.id()) {
      Node next = nodes.get(known.size());
      operands.clear();
      for (Node operand : next.operands()) {
        operands.add(known.get(operand.id()));
      }
      known.add(IntervalRules.of(next, operands));
    }
    return known.get(node.id());
  }
}
