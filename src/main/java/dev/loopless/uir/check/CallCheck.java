package dev.loopless.uir.check;

import dev.loopless.source.Diagnostic;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that each slot has one type, that calls fill the slots, and that bodies are pure. */
final class CallCheck {
  private final Origins origins;
  private final UirErrors findings;
  private final ParamSet[] params;

  /** Some load that each node needs. */
  private final @Nullable Node[] loads;

  private CallCheck(int nodeCount, Origins origins, UirErrors findings) {
    this.origins = origins;
    this.findings = findings;
    params = new ParamSet[nodeCount];
    loads = new Node[nodeCount];
  }

  static void check(Graph graph, Origins origins, UirErrors findings) {
    CallCheck calls = new CallCheck(graph.nodes().size(), origins, findings);
    for (Node node : graph.nodes()) {
      if (findings.isFull()) {
        return;
      }
      calls.gather(node);
      if (node.op() == Plain.CALL) {
        calls.checkCall(node);
      }
    }
  }

  private void gather(Node node) {
    ParamSet needed = node.op() instanceof Op.Param ? ParamSet.of(node) : ParamSet.EMPTY;
    Node load = node.op() == Plain.LOAD ? node : null;
    List<Node> clashes = new ArrayList<>(0);
    // A call binds the params of its body, so only those of its arguments stay free.
    for (int at = node.firstArgument(); at < node.operands().size(); at++) {
      needed = needed.union(params[node.operand(at).id()], clashes);
      load = load != null ? load : loads[node.operand(at).id()];
    }
    if (!clashes.isEmpty()) {
      Diagnostic error =
          Diagnostic.error(
              origins.span(node),
              origins.name(node)
                  + " uses param "
                  + Op.Param.slotOf(clashes.get(0))
                  + " with two types");
      findings.add(declared(declared(error, clashes.get(0)), clashes.get(1)));
      needed = ParamSet.EMPTY;
    }
    params[node.id()] = needed;
    loads[node.id()] = load;
  }

  private void checkCall(Node call) {
    Node body = call.operand(0);
    Node load = loads[body.id()];
    if (load != null) {
      findings.add(
          Diagnostic.error(
                  origins.operandSpan(call, 0),
                  "the call body " + origins.name(body) + " depends on memory")
              .withNote(origins.span(load), "it needs " + origins.name(load))
              .withHelp("load outside the body, and pass the value as an argument"));
    }
    List<Node> needed = new ArrayList<>();
    params[body.id()].addTo(needed);
    for (Node param : needed) {
      Diagnostic error = unbound(call, param);
      if (error != null) {
        findings.add(declared(error, param));
        return;
      }
    }
  }

  private @Nullable Diagnostic unbound(Node call, Node param) {
    int slot = Op.Param.slotOf(param);
    if (slot >= call.operands().size() - 1) {
      return Diagnostic.error(
          origins.span(call),
          "the call has no argument for param " + slot + " of " + origins.name(call.operand(0)));
    }
    Node argument = call.operand(slot + 1);
    return argument.type().equals(param.type())
        ? null
        : Diagnostic.error(
            origins.operandSpan(call, slot + 1),
            "argument " + slot + " must be " + param.type() + ", not " + argument.type());
  }

  private Diagnostic declared(Diagnostic error, Node param) {
    return error.withNote(
        origins.span(param),
        origins.name(param) + " is param " + Op.Param.slotOf(param) + " as " + param.type());
  }
}
