package dev.loopless.uir;

import dev.loopless.scalar.Semantics;
import dev.loopless.source.Cancellation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;

/** Runs the functions that a graph invokes, for the interpreter. */
final class Invocations {
  private final Semantics semantics;
  private final LoopBudget budget;
  private final IdentityHashMap<UirFunction, Prepared> prepared = new IdentityHashMap<>();

  /** A callee holds no {@code call}, so the graph's order serves, and one set of registers. */
  private record Prepared(
      List<Node> order, List<Node> outputs, Registers registers, NodeEvaluator evaluator) {}

  Invocations(Semantics semantics, LoopBudget budget) {
    this.semantics = semantics;
    this.budget = budget;
  }

  /** The cells of each output, given those of all the inputs laid end to end. */
  List<long[]> run(Op.Invoke invoke, long[] arguments) {
    List<UirFunction.BufferParameter> inputs = invoke.callee().inputs();
    List<long[]> state = new ArrayList<>();
    int start = 0;
    for (UirFunction.BufferParameter input : inputs) {
      int end = start + input.buffer().type().size();
      state.add(Arrays.copyOfRange(arguments, start, end));
      start = end;
    }
    if (!invoke.repeats()) {
      return once(invoke, inputs, state);
    }
    while (Arrays.stream(state.get(0)).anyMatch(goesOn -> goesOn != 0)) {
      Collections.copy(state, once(invoke, inputs, state));
    }
    return state;
  }

  private List<long[]> once(
      Op.Invoke invoke, List<UirFunction.BufferParameter> inputs, List<long[]> given) {
    Cancellation.check();
    budget.spend(invoke);
    Prepared callee = prepared.computeIfAbsent(invoke.callee(), this::prepare);
    for (UirFunction.BufferParameter parameter : invoke.callee().parameters()) {
      callee.registers.set(parameter.buffer(), NodeEvaluator.memory(new long[0]));
    }
    for (int at = 0; at < inputs.size(); at++) {
      callee.registers.set(inputs.get(at).buffer(), NodeEvaluator.memory(given.get(at)));
    }
    for (Node node : callee.order) {
      callee.registers.set(node, node.op().accept(callee.evaluator, node));
    }
    List<long[]> results = new ArrayList<>();
    for (Node output : callee.outputs) {
      long[] cells = new long[output.type().size()];
      Arrays.setAll(cells, cell -> callee.registers.lane(output, cell));
      results.add(cells);
    }
    return results;
  }

  private Prepared prepare(UirFunction callee) {
    Memory memory = new Memory(callee.graph());
    List<Node> outputs =
        callee.outputs().stream().map(output -> memory.last(output.buffer())).toList();
    boolean[] needed = callee.graph().neededBy(outputs);
    List<Node> order =
        callee.graph().nodes().stream()
            .filter(node -> needed[node.id()] && !(node.op() instanceof Op.Buffer))
            .toList();
    Registers registers = new Registers(callee.graph());
    return new Prepared(
        order, outputs, registers, new NodeEvaluator(registers, semantics, Long.MAX_VALUE, this));
  }
}
