package dev.loopless.lower.emit;

import dev.loopless.uir.Graph;
import dev.loopless.uir.Latency;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import java.util.ArrayList;
import java.util.List;

/** The cycle at which each node of a growing graph would be ready on a core of endless width. */
final class ReadyTimes {
  private final Graph graph;
  private final List<Integer> ready = new ArrayList<>();

  ReadyTimes(Graph graph) {
    this.graph = graph;
  }

  int of(Node wanted) {
    while (ready.size() <= wanted.id()) {
      Node node = graph.nodes().get(ready.size());
      int start = 0;
      for (Node operand :
          node.op() == Op.Plain.FALLBACK ? node.operands().subList(2, 3) : node.operands()) {
        start = Math.max(start, ready.get(operand.id()));
      }
      ready.add(start + cycles(node.op(), start));
    }
    return ready.get(wanted.id());
  }

  /** Moving inputs and constants about can be done ahead of time. */
  private static int cycles(Op op, int start) {
    if (op instanceof Op.Apply apply) {
      return Latency.of(apply.op());
    }
    return start == 0 ? 0 : Latency.MOVE;
  }
}
