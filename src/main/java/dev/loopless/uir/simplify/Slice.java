package dev.loopless.uir.simplify;

import dev.loopless.uir.Graph;
import dev.loopless.uir.Memory;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The part of a program that a pass must preserve: a kernel's results, and perhaps one node more.
 *
 * @param names what the user calls any of the nodes; they follow their values through each pass
 */
public record Slice(UirFunction kernel, @Nullable Node out, Map<Node, String> names) {
  public static Slice of(UirFunction kernel) {
    return new Slice(kernel, null, Map.of());
  }

  Graph graph() {
    return kernel.graph();
  }

  List<Node> roots() {
    List<Node> roots = new ArrayList<>(kernel.results());
    if (out != null) {
      // A store is valid only together with its after.
      roots.add(out.op() == Plain.STORE ? new Memory(graph()).last(out) : out);
    }
    return roots;
  }

  /** The nodes that the roots need, in order. */
  public List<Node> needed() {
    boolean[] needed = graph().neededBy(roots());
    List<Node> nodes = new ArrayList<>();
    for (Node node : graph().nodes()) {
      if (needed[node.id()]) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  /** How many statements the roots need, constants and params aside. */
  public long cost() {
    return needed().stream()
        .filter(node -> !(node.isConstant() || node.op() instanceof Op.Param))
        .count();
  }

  /** The same slice in a graph of only the nodes that it needs. */
  Slice compact() {
    Graph copy = new Graph();
    Node[] images = new Node[graph().nodes().size()];
    for (Node node : needed()) {
      List<Node> operands = new ArrayList<>();
      for (Node operand : node.operands()) {
        operands.add(images[operand.id()]);
      }
      images[node.id()] = copy.node(node.op(), operands, node.type());
    }
    return movedTo(copy, images);
  }

  /** The same slice in another graph, given by id the image there of each needed node. */
  Slice movedTo(Graph target, @Nullable Node[] images) {
    List<BufferParameter> parameters = new ArrayList<>();
    for (BufferParameter parameter : kernel.parameters()) {
      Node buffer = Objects.requireNonNull(images[parameter.buffer().id()]);
      parameters.add(new BufferParameter(parameter.name(), buffer, parameter.role()));
    }
    Map<Node, String> moved = new HashMap<>();
    for (Node node : graph().nodes()) {
      Node image = images[node.id()];
      // A constant reads better as a literal than by the name of what was folded into it.
      if (image != null && !image.isConstant() && names.containsKey(node)) {
        moved.putIfAbsent(image, names.get(node));
      }
    }
    return new Slice(
        new UirFunction(kernel.name(), kernel.target(), target, List.copyOf(parameters)),
        out == null ? null : images[out.id()],
        moved);
  }
}
