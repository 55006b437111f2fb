package dev.loopless.lower.batch;

import dev.loopless.uir.Graph;
import dev.loopless.uir.Memory;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type;
import dev.loopless.uir.Type.Kind;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Replaces each scalar of an instance's own work by a vector with a lane for each instance. */
final class Widening {
  private final Graph graph = new Graph();
  private final List<BufferParameter> parameters = new ArrayList<>();
  private final Graph scalars;
  private final Memory memory;
  private final Node[] widened;
  private final int width;
  private final UnaryOperator<Op.Invoke> callees;

  private Widening(UirFunction kernel, int width, UnaryOperator<Op.Invoke> callees) {
    this.callees = callees;
    this.scalars = kernel.graph();
    this.memory = new Memory(kernel.graph());
    this.widened = new Node[kernel.graph().nodes().size()];
    this.width = width;
  }

  /** For a width of 1, scalars stay scalars. */
  static UirFunction of(
      UirFunction kernel, SharedWork sharing, int width, UnaryOperator<Op.Invoke> callees) {
    Widening widening = new Widening(kernel, width, callees);
    for (int slot = 0; slot < kernel.parameters().size(); slot++) {
      if (!sharing.isShared(slot)) {
        widening.declare(kernel.parameters().get(slot));
      }
    }
    sharing.tables().forEach(widening::read);
    for (Node node : kernel.graph().nodes()) {
      if (sharing.varies(node)) {
        widening.widen(node);
        if (widening.widened[node.id()] != null) {
          widening.graph.derive(widening.widened[node.id()], kernel.graph(), node);
        }
      }
    }
    return new UirFunction(
        "ll_lanes_" + kernel.name(), kernel.target(), widening.graph, widening.parameters);
  }

  private void declare(BufferParameter parameter) {
    Node old = parameter.buffer();
    Node buffer = graph.buffer(parameters.size(), old.dtype(), old.type().size() * width);
    widened[old.id()] = buffer;
    Role role = parameter.role() == Role.VALUE ? Role.INPUT : parameter.role();
    parameters.add(new BufferParameter(parameter.name(), buffer, role));
  }

  private void read(List<Node> table) {
    Node buffer = SharedWork.declare(table, Role.INPUT, graph, parameters);
    for (int cell = 0; cell < table.size(); cell++) {
      widened[table.get(cell).id()] = inAllLanes(graph.load(buffer, cell, 0));
    }
  }

  /** Views and stores are made again with the loads and versions that use them. */
  private void widen(Node node) {
    if (node.op() == Plain.LOAD) {
      widened[node.id()] = graph.load(wide(memory.version(node)), offset(node), lanes());
    } else if (node.op() == Plain.AFTER) {
      Node store = node.operand(1);
      widened[node.id()] =
          graph.store(wide(node.operand(0)), offset(store), wide(store.operand(1)));
    } else if (node.op() instanceof Op.Invoke invoke) {
      widened[node.id()] =
          graph.node(
              callees.apply(invoke), node.operands().stream().map(this::wide).toList(), Type.VOID);
    } else if (node.op() instanceof Op.Result result) {
      widened[node.id()] =
          graph.node(
              new Op.Result(result.output(), result.cell() * width),
              List.of(wide(node.operand(0))),
              Type.value(node.dtype(), lanes()));
    } else if (node.type().kind() == Kind.VALUE) {
      List<Node> operands = node.operands().stream().map(this::wide).toList();
      widened[node.id()] =
          graph.node(node.op(), operands, Type.value(node.dtype(), lanes()), scalars.mayFuse(node));
    }
  }

  private Node wide(Node node) {
    return node.op() instanceof Op.Const constant
        ? inAllLanes(graph.constant(node.dtype(), constant.value()))
        : widened[node.id()];
  }

  private Node inAllLanes(Node scalar) {
    return width == 1 ? scalar : graph.broadcast(scalar, width);
  }

  private int lanes() {
    return width == 1 ? 0 : width;
  }

  private int offset(Node access) {
    return memory.offset(access).orElseThrow() * width;
  }
}
