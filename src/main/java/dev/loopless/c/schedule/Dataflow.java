package dev.loopless.c.schedule;

import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Kernel;
import dev.loopless.uir.Kernel.Parameter;
import dev.loopless.uir.Kernel.Role;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A kernel as C sees it: which nodes its results need, and what each of them reads. That differs
 * from a node's operands where one instruction covers several nodes.
 */
public final class Dataflow {
  private final Address[] addresses;
  private final Map<Node, Role> roles = new HashMap<>();
  private final List<Node> needed = new ArrayList<>();

  Dataflow(Kernel kernel) {
    List<Node> nodes = kernel.graph().nodes();
    for (Parameter parameter : kernel.parameters()) {
      roles.put(parameter.buffer(), parameter.role());
    }
    addresses = new Address[nodes.size()];
    BitSet live = new BitSet();
    for (Node node : nodes) {
      if (node.type().kind() == Kind.MEMORY) {
        addresses[node.id()] = locate(node);
        live.set(node.id(), node.op() == Plain.AFTER && roles.containsKey(address(node).memory()));
      }
    }
    for (int id = live.length() - 1; id >= 0; id = live.previousSetBit(id - 1)) {
      Node node = nodes.get(id);
      for (Node read : node.op() == Plain.AFTER ? node.operands() : reads(node)) {
        live.set(read.id());
      }
      Node view = accessedView(node);
      if (view != null) {
        live.set(address(view).version().id());
      }
    }
    for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
      needed.add(nodes.get(id));
    }
  }

  /** The nodes that the last versions of the buffers depend on, in the graph's order. */
  public List<Node> needed() {
    return needed;
  }

  public Address address(Node versionOrView) {
    return addresses[versionOrView.id()];
  }

  /** Scratch memory is state that no caller sees. */
  public Role role(Node memory) {
    return roles.getOrDefault(memory, Role.STATE);
  }

  /** The memory that a node's statement touches. A broadcast of an input cell is one load. */
  public @Nullable Node accessedView(Node node) {
    if (node.op() == Plain.LOAD || node.op() == Plain.STORE) {
      return node.operand(0);
    }
    if (isBroadcast(node) && node.operand(0).op() == Plain.LOAD) {
      Node view = node.operand(0).operand(0);
      return role(address(view).memory()) == Role.INPUT ? view : null;
    }
    return null;
  }

  /** Whether a node's statement loads from an array that the kernel only reads. */
  boolean readsInput(Node node) {
    Node view = accessedView(node);
    return view != null && role(address(view).memory()) == Role.INPUT;
  }

  /** The values and run-time offsets that a node's statement mentions. */
  List<Node> reads(Node node) {
    Node view = accessedView(node);
    if (view != null || node.op() == Plain.SHRINK) {
      List<Node> reads = new ArrayList<>(2);
      Node variable = address(view != null ? view : node.operand(0)).variable();
      if (variable != null) {
        reads.add(variable);
      }
      if (node.op() == Plain.STORE || node.op() == Plain.SHRINK) {
        reads.add(node.operand(1));
      }
      return reads;
    }
    if (node.is(ScalarOp.FMA)) {
      return List.of(
          unsigned(node.operand(0)), unsigned(node.operand(1)), unsigned(node.operand(2)));
    }
    return node.operands();
  }

  /** Whether a needed node is a C statement, rather than a literal, a parameter or a version. */
  boolean isStatement(Node node) {
    if (node.type().kind() == Kind.MEMORY) {
      return node.op() == Plain.SHRINK;
    }
    return !(node.op() instanceof Op.Const) && !isPassedByValue(node);
  }

  /** Whether a node is the value of a parameter that is no pointer. */
  public boolean isPassedByValue(Node node) {
    return node.op() == Plain.LOAD
        && !node.type().isVector()
        && role(address(node.operand(0)).memory()) == Role.VALUE;
  }

  /** An operand of a fused multiply-add without its negation, which the instruction absorbs. */
  public static Node unsigned(Node operand) {
    return operand.is(ScalarOp.NEG) ? operand.operand(0) : operand;
  }

  public static boolean isBroadcast(Node node) {
    if (node.op() != Plain.STACK) {
      return false;
    }
    for (Node lane : node.operands()) {
      if (!lane.equals(node.operand(0))) {
        return false;
      }
    }
    return true;
  }

  private Address locate(Node node) {
    if (node.operands().isEmpty()) {
      return new Address(node, node, null, 0);
    }
    Address outer = address(node.operand(0));
    if (node.op() == Plain.AFTER) {
      return new Address(outer.memory(), node, null, 0);
    }
    return node.operand(1).op() instanceof Op.Const offset
        ? new Address(
            outer.memory(),
            outer.version(),
            outer.variable(),
            outer.offset() + (int) offset.value())
        : new Address(outer.memory(), outer.version(), node, outer.offset());
  }
}
