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
  private final Address[] addresses;
  private final @Nullable Node[] successors;

  /**
   * Where a place starts: at cell {@code variable + offset} of its memory.
   *
   * @param memory the {@code buffer} or {@code alloc}
   * @param version the version that it is or is cut from
   * @param variable the innermost view whose offset is not a constant. It stands for the sum of the
   *     run-time offsets down to it.
   */
  public record Address(Node memory, Node version, @Nullable Node variable, int offset) {}

  /** Covers the nodes that the graph has now. */
  public Memory(Graph graph) {
    addresses = new Address[graph.nodes().size()];
    successors = new Node[addresses.length];
    for (Node node : graph.nodes()) {
      if (node.type().kind() == Type.Kind.MEMORY) {
        addresses[node.id()] = locate(node);
      } else if (node.op() == Plain.LOAD || node.op() == Plain.STORE) {
        addresses[node.id()] = address(node.operand(0));
      }
    }
  }

  private Address locate(Node node) {
    if (node.operands().isEmpty()) {
      return new Address(node, node, null, 0);
    }
    Address outer = address(node.operand(0));
    if (node.op() == Plain.AFTER) {
      successors[node.operand(0).id()] = node;
      return new Address(outer.memory, node, null, 0);
    }
    Node shift = node.operand(1);
    return shift.isConstant()
        ? new Address(
            outer.memory, outer.version, outer.variable, outer.offset + (int) shift.value())
        : new Address(outer.memory, outer.version, node, outer.offset);
  }

  public Address address(Node place) {
    return addresses[place.id()];
  }

  public Node version(Node place) {
    return address(place).version;
  }

  /** The {@code buffer} or {@code alloc} that a place belongs to. */
  public Node root(Node place) {
    return address(place).memory;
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
    Address address = address(place);
    return address.variable == null ? OptionalInt.of(address.offset) : OptionalInt.empty();
  }
}
