package dev.loopless.lang.uir;

import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Node;
import dev.loopless.uir.NodeException;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.print.LiteralText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Lists the value of every name of a valid kernel, and then the last contents of its buffers. A
 * valid program may hold a run-time error that no assert needs, so an error is listed as a value.
 */
public final class FinalValues {
  private final KernelText unit;
  private final Interpreter interpreter;
  private final boolean[] needsCall;
  private final Map<Node, NodeException> errors = new HashMap<>();

  private FinalValues(KernelText unit, Interpreter interpreter) {
    this.unit = unit;
    this.interpreter = interpreter;
    needsCall = unit.graph().openNodes();
  }

  /** One line for each, by an interpreter of the unit's graph. */
  public static List<String> of(KernelText unit, Interpreter interpreter) {
    FinalValues values = new FinalValues(unit, interpreter);
    unit.graph().nodes().forEach(values::evaluate);
    return values.lines();
  }

  /** Operands come first, so an error is met once and handed on to all that need its value. */
  private void evaluate(Node node) {
    for (Node operand : node.operands()) {
      if (errors.containsKey(operand)) {
        errors.put(node, errors.get(operand));
        return;
      }
    }
    if (!needsCall[node.id()]) {
      try {
        interpreter.lane(node, 0);
      } catch (NodeException e) {
        errors.put(node, e);
      }
    }
  }

  private List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (Definition definition : unit.definitions()) {
      Node node = Objects.requireNonNull(definition.node());
      if (node.type().kind() == Type.Kind.VALUE) {
        lines.add(line(definition.name(), node));
      }
    }
    UirFunction kernel = unit.kernel();
    List<Node> results = kernel.results();
    for (int slot = 0; slot < results.size(); slot++) {
      lines.add(
          line("buffer " + unit.name(kernel.parameters().get(slot).buffer()), results.get(slot)));
    }
    return lines;
  }

  private String line(String name, Node node) {
    NodeException error = errors.get(node);
    if (error != null) {
      return name + " has no value: " + error.reason() + " in " + unit.name(error.node());
    }
    if (needsCall[node.id()]) {
      return name + " has no value outside a call";
    }
    return name
        + " = "
        + (node.type().kind() == Type.Kind.MEMORY
            ? LiteralText.of(node.type(), interpreter.value(node))
            : LiteralText.beginning(node.type(), lane -> interpreter.lane(node, lane)));
  }
}
