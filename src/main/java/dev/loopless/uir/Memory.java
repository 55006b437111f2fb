package dev.loopless.uir;

import dev.loopless.uir.Op.Plain;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What the memory nodes of a graph refer to, each answered in constant time. A <em>version</em> is
 * a {@code buffer}, an {@code alloc} or an {@code after}; a <em>view</em> is a {@code shrink}.
 * Every method that takes a {@code place} takes either, or a {@code load} or {@code store} of
 * either.
 */
public final class Memory {
  private static final int VARIABLE = -1;

  private final Node[] versions;
  private final Node[] roots;
  private final @Nullable Node[] successors;
  private final int[] offsets;

  /** Covers the nodes that the graph has now. */
  public Memory(Graph graph) {
    int count = graph.nodes().size();
    versions = new Node[count];
    roots = new Node[count];
    successors = new Node[count];
    offsets = new int[count];
    for (Node node : graph.nodes()) {
      record(node);
    }
  }

  private void record(Node node) {
    int id = node.id();
    Op op = node.op();
    if (op == Plain.ALLOC || op instanceof Op.Buffer) {
      versions[id] = node;
      roots[id] = node;
    } else if (op == Plain.AFTER) {
      Node previous = node.operand(0);
      versions[id] = node;
      roots[id] = root(previous);
      successors[previous.id()] = node;
    } else if (op == Plain.SHRINK || op == Plain.LOAD || op == Plain.STORE) {
      int outer = offsets[node.operand(0).id()];
      versions[id] = version(node.operand(0));
      if (op != Plain.SHRINK || outer == VARIABLE) {
        offsets[id] = outer;
      } else {
        offsets[id] =
            node.operand(1).op() instanceof Op.Const c ? outer + (int) c.value() : VARIABLE;
      }
    }
  }

  /** The version that a place is cut from. */
  public Node version(Node place) {
    return versions[place.id()];
  }

  /** The {@code buffer} or {@code alloc} that a place belongs to. */
  public Node root(Node place) {
    return roots[version(place).id()];
  }

  /** The {@code after} that replaces a place's version. Its second operand is the store. */
  public @Nullable Node successor(Node place) {
    return successors[version(place).id()];
  }

  /** The last version of a place's root. It takes one step for each store. */
  public Node last(Node place) {
    Node last = version(place);
    for (Node next = successor(last); next != null; next = successor(next)) {
      last = next;
    }
    return last;
  }

  /** Where a place starts in its root, unless that is known only at run time. */
  public OptionalInt offset(Node place) {
    int offset = offsets[place.id()];
    return offset == VARIABLE ? OptionalInt.empty() : OptionalInt.of(offset);
  }
}
