package dev.loopless.verify.numeric;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Kernels that lay open each derivative of an elaborated one. A derivative may be by a local, or be
 * buried in further arithmetic, so differencing the kernel's own results would not do.
 *
 * @param derivatives the {@link Op.Jacobian} nodes that the kernel's results depend on
 * @param variables what those differentiate by
 */
record Probes(Kernel kernel, List<Expr> derivatives, List<Expr> variables) {
  static Probes of(Kernel kernel) {
    List<Expr> derivatives =
        Expr.reachable(kernel.results()).stream()
            .filter(expr -> expr.op() instanceof Op.Jacobian)
            .toList();
    List<Expr> variables =
        derivatives.stream().flatMap(expr -> expr.operands().stream().skip(1)).distinct().toList();
    return new Probes(kernel, derivatives, variables);
  }

  /** Returns each derivative, then what each differentiates, then each variable. */
  Kernel symbolic() {
    return copy(
        Stream.of(derivatives, functions(), variables).flatMap(List::stream).toList(), List.of());
  }

  int functionOutput(int index) {
    return derivatives.size() + index;
  }

  int variableOutput(Expr variable) {
    return 2 * derivatives.size() + variables.indexOf(variable);
  }

  /**
   * Takes one more argument for each variable, which is added to that variable. Returns what each
   * derivative differentiates.
   */
  Kernel nudged() {
    return copy(functions(), variables);
  }

  /** Takes what {@link #nudged} takes, and returns each derivative. */
  Kernel nudgedSymbolic() {
    return copy(derivatives, variables);
  }

  private List<Expr> functions() {
    return derivatives.stream().map(expr -> expr.operand(0)).toList();
  }

  private Kernel copy(List<Expr> results, List<Expr> nudged) {
    Graph graph = new Graph(kernel.graph().floatType(), kernel.span());
    List<Port> inputs = new ArrayList<>();
    for (Port input : kernel.inputs()) {
      inputs.add(input.with(graph.node(input.value().op()), input.structure()));
    }
    Map<Expr, Expr> nudges = new HashMap<>();
    for (Expr variable : nudged) {
      Op nudge =
          new Op.Input(
              inputs.size(), "nudge", variable.shape(), graph.floatType(), Structure.DENSE);
      nudges.put(variable, graph.node(nudge));
      inputs.add(port("nudge", graph.node(nudge)));
    }
    Map<Expr, Expr> copies = new HashMap<>();
    for (Expr expr : Expr.reachable(results)) {
      graph.at(expr.origin());
      List<Expr> operands = expr.operands().stream().map(copies::get).toList();
      Expr nudge = nudges.get(expr);
      if (nudge != null) {
        operands =
            List.of(
                graph.elementwise(ScalarOp.ADD, Op.Rounding.AS_WRITTEN, operands.get(0), nudge));
      }
      copies.put(expr, graph.node(expr.op(), operands));
    }
    List<Port> outputs =
        results.stream().map(copies::get).map(copy -> port("probe", copy)).toList();
    return new Kernel(kernel.name(), kernel.span(), "", graph, inputs, outputs);
  }

  private Port port(String name, Expr value) {
    return new Port(name, kernel.span(), value, Structure.DENSE, false);
  }
}
