package dev.loopless.c.schedule;

import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Memory;
import dev.loopless.uir.Memory.Address;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type.Kind;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A kernel as C sees it: which nodes its results need, and what each of them reads. That differs
 * from a node's operands where one instruction covers several nodes.
 */
public final class Dataflow implements Op.Visitor<Node, List<Node>> {
  private final Memory memory;
  private final Map<Node, Role> roles = new HashMap<>();
  private final BitSet live = new BitSet();
  private final List<Node> needed = new ArrayList<>();

  Dataflow(UirFunction kernel) {
    List<Node> nodes = kernel.graph().nodes();
    for (BufferParameter parameter : kernel.parameters()) {
      roles.put(parameter.buffer(), parameter.role());
    }
    memory = new Memory(kernel.graph());

    for (Node node : nodes) {
      live.set(node.id(), node.op() == Plain.AFTER && roles.containsKey(memory.root(node)));
    }
    for (int id = live.length() - 1; id >= 0; id = live.previousSetBit(id - 1)) {
      Node node = nodes.get(id);
      for (Node read : reads(node)) {
        live.set(read.id());
      }
      Node view = accessedView(node);
      if (view != null) {
        live.set(memory.version(view).id());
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

  /** The room for the arrays of its calls. Calls of one function mostly take turns in one set. */
  public long argumentBytes() {
    return needed.stream()
        .map(Node::op)
        .filter(Op.Invoke.class::isInstance)
        .map(Op.Invoke.class::cast)
        .distinct()
        .flatMap(
            call -> (call.repeats() ? call.callee().inputs() : call.callee().parameters()).stream())
        .mapToLong(parameter -> parameter.buffer().type().bytes())
        .sum();
  }

  public boolean needs(Node node) {
    return live.get(node.id());
  }

  public Address address(Node place) {
    return memory.address(place);
  }

  /** The role of the memory that a place lies in. Scratch memory is state that no caller sees. */
  public Role role(Node place) {
    return roles.getOrDefault(memory.root(place), Role.STATE);
  }

  /** The view that a node loads or stores. Broadcasting an input's cell counts as loading it. */
  public @Nullable Node accessedView(Node node) {
    if (node.op() == Plain.LOAD || node.op() == Plain.STORE) {
      return node.operand(0);
    }
    if (node.isBroadcast() && node.operand(0).op() == Plain.LOAD) {
      Node view = node.operand(0).operand(0);
      return role(view) == Role.INPUT ? view : null;
    }
    return null;
  }

  /** Whether a node's statement loads from an array that the kernel only reads. */
  boolean readsInput(Node node) {
    Node view = accessedView(node);
    return view != null && role(view) == Role.INPUT;
  }

  /** The values and run-time offsets that a node's statement mentions. */
  List<Node> reads(Node node) {
    return node.op().accept(this, node);
  }

  @Override
  public List<Node> constant(Op.Const op, Node node) {
    return List.of();
  }

  @Override
  public List<Node> param(Op.Param op, Node node) {
    return List.of();
  }

  @Override
  public List<Node> apply(Op.Apply op, Node node) {
    return op.op() == ScalarOp.FMA
        ? List.of(
            withoutSign(node.operand(0)),
            withoutSign(node.operand(1)),
            withoutSign(node.operand(2)))
        : node.operands();
  }

  @Override
  public List<Node> shuffle(Op.Shuffle op, Node node) {
    return node.operands();
  }

  @Override
  public List<Node> lookup(Op.Lookup op, Node node) {
    return node.operands();
  }

  @Override
  public List<Node> buffer(Op.Buffer op, Node node) {
    return List.of();
  }

  @Override
  public List<Node> invoke(Op.Invoke op, Node node) {
    return node.operands();
  }

  @Override
  public List<Node> result(Op.Result op, Node node) {
    return node.operands();
  }

  @Override
  public List<Node> plain(Plain op, Node node) {
    return switch (op) {
      case CALL, INDEX, CAST, BITCAST, FALLBACK, ASSERT, ALLOC, AFTER -> node.operands();
      case STACK -> accessedView(node) == null ? node.operands() : reads(node.operand(0));
      case LOAD -> offsetAnd(node);
      case STORE, SHRINK -> offsetAnd(node.operand(0), node.operand(1));
    };
  }

  /** The run-time offset of a place, if it has one, and then some values. */
  private List<Node> offsetAnd(Node place, Node... values) {
    Node variable = address(place).variable();
    return List.of(variable == null ? values : ArrayUtils.addFirst(values, variable));
  }

  /** Whether a needed node is a C statement, rather than a literal, a parameter or a version. */
  boolean isStatement(Node node) {
    if (node.type().kind() == Kind.MEMORY) {
      return node.op() == Plain.SHRINK;
    }
    return !node.isConstant() && !isPassedByValue(node);
  }

  /** Whether a node is the value of a parameter that is no pointer. */
  public boolean isPassedByValue(Node node) {
    return node.op() == Plain.LOAD && !node.type().isVector() && role(node) == Role.VALUE;
  }

  /** An operand of a fused multiply-add without its negation, which the instruction absorbs. */
  public static Node withoutSign(Node operand) {
    return operand.is(ScalarOp.NEG) ? operand.operand(0) : operand;
  }
}
