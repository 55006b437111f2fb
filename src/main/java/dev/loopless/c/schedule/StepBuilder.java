package dev.loopless.c.schedule;

import dev.loopless.uir.Node;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Groups the needed nodes into steps, linked by the values that they pass. */
final class StepBuilder {
  private static final int UNSEEN = 0;
  private static final int ALWAYS = -1;

  private static final Comparator<Step> DEEPEST_FIRST = (a, b) -> Integer.compare(b.depth, a.depth);

  private StepBuilder() {}

  /** The steps in the graph's order. */
  static List<Step> of(Dataflow flow, int nodeCount) {
    int[] owners = owners(flow, nodeCount);
    Map<Integer, List<Node>> slowArms = new HashMap<>();
    Step[] byNode = new Step[nodeCount];
    int[] lastReader = new int[nodeCount];
    List<Step> steps = new ArrayList<>();
    for (Node node : flow.needed()) {
      if (!flow.isStatement(node)) {
        continue;
      }
      if (owners[node.id()] != ALWAYS) {
        slowArms.computeIfAbsent(owners[node.id()], id -> new ArrayList<>()).add(node);
        continue;
      }
      List<Node> slowArm = slowArms.getOrDefault(node.id(), List.of());
      List<Node> reads = new ArrayList<>(flow.reads(node));
      for (Node member : slowArm) {
        reads.addAll(flow.reads(member));
      }
      List<Step> inputs = new ArrayList<>(reads.size());
      for (Node read : reads) {
        if (byNode[read.id()] != null && lastReader[read.id()] != node.id()) {
          lastReader[read.id()] = node.id();
          inputs.add(byNode[read.id()]);
        }
      }
      inputs.sort(DEEPEST_FIRST);
      Step step = new Step(steps.size(), node, List.copyOf(inputs), slowArm);
      for (Step input : inputs) {
        input.addUser(step);
      }
      byNode[node.id()] = step;
      steps.add(step);
    }
    return steps;
  }

  /**
   * For each node, the id of the outermost {@code fallback} whose slow arm alone needs it, or
   * {@link #ALWAYS}. Loads and stores always stay outside, so {@link MemoryOrder} need not know of
   * branches.
   */
  private static int[] owners(Dataflow flow, int nodeCount) {
    int[] owners = new int[nodeCount];
    for (int i = flow.needed().size() - 1; i >= 0; i--) {
      Node node = flow.needed().get(i);
      if (node.type().kind() != Kind.VALUE || flow.accessedView(node) != null) {
        owners[node.id()] = ALWAYS;
      }
      boolean branches = node.op() == Plain.FALLBACK && owners[node.id()] == ALWAYS;
      List<Node> reads = flow.reads(node);
      for (int k = 0; k < reads.size(); k++) {
        int owner = branches && k == 1 ? node.id() : owners[node.id()];
        int id = reads.get(k).id();
        owners[id] = owners[id] == UNSEEN || owners[id] == owner ? owner : ALWAYS;
      }
    }
    return owners;
  }
}
