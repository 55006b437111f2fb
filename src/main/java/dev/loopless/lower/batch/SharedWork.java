package dev.loopless.lower.batch;

import dev.loopless.scalar.DType;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the work that is the same for all instances, and makes a kernel of it. */
final class SharedWork {
  private final UirFunction kernel;
  private final Set<Integer> shared;
  private final BitSet varying = new BitSet();

  /** The shared values that the instances' own work reads. */
  private final Map<DType, List<Node>> tables = new EnumMap<>(DType.class);

  /** Without {@code hasSetup}, even what is computed from constants alone counts as varying. */
  SharedWork(UirFunction kernel, Set<Integer> shared, boolean hasSetup) {
    this.kernel = kernel;
    this.shared = shared;
    for (int slot = 0; slot < kernel.parameters().size(); slot++) {
      varying.set(kernel.parameters().get(slot).buffer().id(), !shared.contains(slot));
    }
    List<Node> nodes = kernel.graph().nodes();
    BitSet needed = new BitSet();
    for (Node node : nodes) {
      if (hasSetup ? node.operands().stream().anyMatch(this::varies) : !node.isConstant()) {
        varying.set(node.id());
      }
      needed.set(node.id(), node.op() == Plain.AFTER);
    }
    for (int id = nodes.size() - 1; id >= 0; id--) {
      if (needed.get(id) && varying.get(id)) {
        nodes.get(id).operands().forEach(operand -> needed.set(operand.id()));
      }
    }
    varying.and(needed);
    needed.andNot(varying);
    needed.stream()
        .mapToObj(nodes::get)
        .filter(node -> !(node.op() instanceof Op.Const))
        .forEach(
            node -> tables.computeIfAbsent(node.dtype(), dtype -> new ArrayList<>()).add(node));
  }

  /** Whether a node is work of each instance's own that some result needs. */
  boolean varies(Node node) {
    return varying.get(node.id());
  }

  boolean isShared(int slot) {
    return shared.contains(slot);
  }

  /** The values in each table, cell by cell. */
  List<List<Node>> tables() {
    return List.copyOf(tables.values());
  }

  /** Adds a table to the parameters of a kernel, and returns its buffer. */
  static Node declare(List<Node> table, Role role, Graph graph, List<BufferParameter> parameters) {
    DType dtype = table.get(0).dtype();
    Node buffer = graph.buffer(parameters.size(), dtype, table.size());
    parameters.add(new BufferParameter("shared_" + dtype, buffer, role));
    return buffer;
  }

  /** The kernel that fills the tables. */
  UirFunction setup() {
    Graph graph = new Graph();
    Node[] copies = new Node[kernel.graph().nodes().size()];
    List<BufferParameter> parameters = new ArrayList<>();
    for (int slot = 0; slot < kernel.parameters().size(); slot++) {
      BufferParameter old = kernel.parameters().get(slot);
      if (isShared(slot)) {
        Node buffer =
            graph.buffer(parameters.size(), old.buffer().dtype(), old.buffer().type().size());
        copies[old.buffer().id()] = buffer;
        parameters.add(new BufferParameter(old.name(), buffer, old.role()));
      }
    }
    for (Node node : kernel.graph().nodes()) {
      List<Node> operands = node.operands().stream().map(old -> copies[old.id()]).toList();
      if (!(node.op() instanceof Op.Buffer) && !operands.contains(null)) {
        copies[node.id()] =
            graph.node(node.op(), operands, node.type(), kernel.graph().mayFuse(node));
        graph.derive(copies[node.id()], kernel.graph(), node);
      }
    }
    for (List<Node> table : tables()) {
      Node version = declare(table, Role.OUTPUT, graph, parameters);
      for (int cell = 0; cell < table.size(); cell++) {
        version = graph.store(version, cell, copies[table.get(cell).id()]);
      }
    }
    return new UirFunction("ll_setup_" + kernel.name(), kernel.target(), graph, parameters);
  }
}
