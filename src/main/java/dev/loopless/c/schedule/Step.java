package dev.loopless.c.schedule;

import dev.loopless.uir.Latency;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import java.util.ArrayList;
import java.util.List;

/** One C statement, with the statements that must run before and after it. */
public final class Step {
  /** The position among a kernel's steps in the graph's order. */
  final int index;

  /** The distinct steps whose values it reads, the one that ends the longest chain first. */
  final List<Step> inputs;

  /** The steps that read its value. */
  List<Step> users = List.of();

  /** The accesses of the same cells that must come earlier. */
  List<Step> earlier = List.of();

  /** The accesses of the same cells that must come later. */
  List<Step> later = List.of();

  /** The length of the longest chain of inputs that ends here. */
  final int depth;

  private final Node node;

  /** Of a {@code fallback}, the nodes that only its slow arm needs, in the graph's order. */
  final List<Node> slowArm;

  Step(int index, Node node, List<Step> inputs, List<Node> slowArm) {
    this.index = index;
    this.node = node;
    this.inputs = inputs;
    this.slowArm = slowArm;
    this.depth = inputs.isEmpty() ? 0 : inputs.get(0).depth + 1;
  }

  public Node node() {
    return node;
  }

  void mustFollow(Step other) {
    earlier = with(earlier, other);
    other.later = with(other.later, this);
  }

  void addUser(Step user) {
    users = with(users, user);
  }

  /** Most of these lists have one step or none, and an immutable list of those is smaller. */
  private static List<Step> with(List<Step> steps, Step step) {
    if (steps.isEmpty()) {
      return List.of(step);
    }
    List<Step> grown = steps.size() == 1 ? new ArrayList<>(steps) : steps;
    grown.add(step);
    return grown;
  }

  /** The cycles until its value is ready. Loads come early. */
  int latency() {
    if (node.op() instanceof Op.Apply apply) {
      return Latency.of(apply.op());
    }
    return isLeaf() || node.op() == Plain.FALLBACK ? 0 : Latency.MOVE;
  }

  /** Whether it cannot finish before an input. A fallback's branch is predicted not to be taken. */
  boolean awaits(Step input) {
    return node.op() != Plain.FALLBACK || input.node.equals(node.operand(2));
  }

  boolean isStore() {
    return node.op() == Plain.STORE;
  }

  /**
   * Whether it is a load or constant that depends on no step, so it can go just before its user.
   */
  boolean isLeaf() {
    return inputs.isEmpty()
        && earlier.isEmpty()
        && !isStore()
        && !isCall()
        && !(node.op() instanceof Op.Invoke);
  }

  /** Whether it is a vector of literals, which can be read again from the program's own data. */
  boolean isConstant() {
    for (Node lane : node.operands()) {
      if (!lane.isConstant()) {
        return false;
      }
    }
    return node.op() == Plain.STACK;
  }

  /** Whether it usually calls a function, which may overwrite every floating-point register. */
  public boolean isCall() {
    return (node.op() instanceof Op.Invoke invoke && !invoke.rare())
        || (node.op() instanceof Op.Apply apply && apply.op().isElementary());
  }
}
