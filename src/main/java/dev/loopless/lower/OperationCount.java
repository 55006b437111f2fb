package dev.loopless.lower;

import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import java.util.BitSet;
import java.util.List;

/** Counts the arithmetic that a graph's stores need. */
final class OperationCount {
  private OperationCount() {}

  static long of(Graph graph) {
    List<Node> nodes = graph.nodes();
    BitSet needed = new BitSet(nodes.size());
    long count = 0;
    for (int id = nodes.size() - 1; id >= 0; id--) {
      Node node = nodes.get(id);
      if (needed.get(id) || node.op() == Op.Plain.STORE) {
        node.operands().forEach(operand -> needed.set(operand.id()));
        if (node.op() instanceof Op.Apply apply && apply.op() != ScalarOp.NEG) {
          count += apply.op() == ScalarOp.FMA ? 2 : 1;
        }
      }
    }
    return count;
  }
}
