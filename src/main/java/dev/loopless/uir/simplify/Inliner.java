package dev.loopless.uir.simplify;

import dev.loopless.uir.Graph;
import dev.loopless.uir.Limits;
import dev.loopless.uir.Node;
import dev.loopless.uir.NodeException;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces each call by a copy of its body, with the arguments in place of the params. */
public final class Inliner {
  private final Graph target = new Graph();
  private final boolean[] open;

  /** By id, the copy of a node outside any call. A node without params has no other. */
  private final @Nullable Node[] images;

  /** The copy for a body followed by the copies of its arguments. */
  private final Map<List<Node>, Node> inlined = new HashMap<>();

  private final Deque<Task> tasks = new ArrayDeque<>();
  private int steps;

  /** One call being inlined. */
  private record Frame(List<Node> bodyAndArguments, Map<Node, Node> copies) {}

  /** A node that collects the copies of its operands. A call then waits for its body. */
  private static final class Task {
    final Node node;
    final @Nullable Frame frame;
    final List<Node> copies = new ArrayList<>(2);
    @Nullable Frame callee;

    Task(Node node, @Nullable Frame frame) {
      this.node = node;
      this.frame = frame;
      if (node.op() == Plain.CALL) {
        copies.add(node.operand(0));
      }
    }
  }

  private Inliner(Graph source) {
    open = source.openNodes();
    images = new Node[open.length];
  }

  /**
   * A slice that needs no call. One that needed none is returned as it is.
   *
   * @throws NodeException at the call that passes {@link Limits#INLINING_STEPS}
   */
  public static Slice inline(Slice slice) {
    boolean hasCalls = false;
    for (Node node : slice.needed()) {
      hasCalls |= node.op() == Plain.CALL;
    }
    if (!hasCalls) {
      return slice;
    }
    Inliner inliner = new Inliner(slice.graph());
    for (Node root : slice.roots()) {
      inliner.copyOrDemand(root, null);
      while (!inliner.tasks.isEmpty()) {
        inliner.advance(inliner.tasks.element());
      }
    }
    return slice.movedTo(inliner.target, inliner.images);
  }

  /** The copy of a node, or null after a task to make it is started. */
  private @Nullable Node copyOrDemand(Node node, @Nullable Frame caller) {
    Frame frame = open[node.id()] ? caller : null;
    if (frame != null && node.op() instanceof Op.Param param) {
      return frame.bodyAndArguments().get(param.slot() + 1);
    }
    Node copy = frame == null ? images[node.id()] : frame.copies().get(node);
    if (copy == null) {
      tasks.push(new Task(node, frame));
    }
    return copy;
  }

  private void advance(Task task) {
    Node node = task.node;
    if (task.copies.size() < node.operands().size()) {
      Node copy = copyOrDemand(node.operand(task.copies.size()), task.frame);
      if (copy != null) {
        count(task);
        task.copies.add(copy);
      }
      return;
    }
    Node copy =
        node.op() == Plain.CALL ? body(task) : target.node(node.op(), task.copies, node.type());
    if (copy != null) {
      count(task);
      tasks.pop();
      if (task.frame == null) {
        images[node.id()] = copy;
      } else {
        task.frame.copies().put(node, copy);
      }
    }
  }

  private @Nullable Node body(Task call) {
    Node copy = inlined.get(call.copies);
    if (copy == null) {
      if (call.callee == null) {
        call.callee = new Frame(List.copyOf(call.copies), new HashMap<>());
      }
      copy = copyOrDemand(call.node.operand(0), call.callee);
      if (copy != null) {
        inlined.put(call.callee.bodyAndArguments(), copy);
      }
    }
    return copy;
  }

  private void count(Task task) {
    if (task.frame != null && ++steps > Limits.INLINING_STEPS) {
      Node outermost = task.node;
      for (Task waiting : tasks) {
        outermost = waiting.callee != null ? waiting.node : outermost;
      }
      throw new NodeException(
          outermost, "inlining calls passes the limit of " + Limits.INLINING_STEPS + " steps");
    }
  }
}
