package dev.loopless.c.print;

import dev.loopless.c.schedule.Dataflow;
import dev.loopless.c.schedule.Statement;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Node;
import dev.loopless.uir.Target;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The loads that must stay in a register. On x86 a multiply-add can read memory itself, and when
 * registers are scarce gcc has each one read a shared operand anew. That makes a matrix product
 * wait for its loads, and take up to half as long again.
 */
final class HeldLoads {
  private final BitSet positions = new BitSet();

  HeldLoads(Target target, List<Statement> statements, Dataflow flow) {
    if (target != Target.AVX2 && target != Target.AVX512) {
      return;
    }
    Map<Node, Integer> usesAhead = new HashMap<>();
    for (int position = statements.size() - 1; position >= 0; position--) {
      Node node = statements.get(position).node();
      Integer uses = usesAhead.remove(node);
      if (node.is(ScalarOp.FMA)) {
        node.operands()
            .forEach(each -> usesAhead.merge(Dataflow.withoutSign(each), 1, Integer::sum));
      } else if (uses != null && uses >= 2 && node.type().isVector()) {
        Node view = flow.accessedView(node);
        // Only AVX-512 can read one number for all lanes as it multiplies.
        positions.set(
            position, view != null && (view.type().count() > 1 || target == Target.AVX512));
      }
    }
  }

  boolean at(int position) {
    return positions.get(position);
  }
}
