package dev.loopless.uir;

import dev.loopless.scalar.Semantics;
import dev.loopless.source.Cancellation;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.rolled.Procedure;
import dev.loopless.uir.rolled.RealArithmetic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;

/**
 * Evaluates the nodes of a verified graph on demand, each at most once for each call. Values are
 * held as {@link dev.loopless.scalar.DType} describes. A run-time error, or work past one of the
 * {@link Limits}, is a {@link NodeException}.
 */
public final class Interpreter {
  private final Registers registers;
  private final NodeEvaluator step;
  private final Watcher watcher;
  private final Deque<Task> tasks = new ArrayDeque<>();

  private int callSteps;

  /** A node that waits for its operands. A call then waits for its body too. */
  private static final class Task {
    final Node node;
    int nextOperand;
    boolean inBody;

    Task(Node node) {
      this.node = node;
      nextOperand = node.firstArgument();
    }
  }

  /** Buffers start with their {@code data}. */
  public Interpreter(Graph graph) {
    this(graph, Watcher.NONE);
  }

  public Interpreter(Graph graph, Watcher watcher) {
    this(graph, Semantics.STANDARD, Limits.LANES, watcher, new LoopBudget());
  }

  private Interpreter(
      Graph graph, Semantics semantics, long laneLimit, Watcher watcher, LoopBudget budget) {
    this.watcher = watcher;
    registers = new Registers(graph);
    step = new NodeEvaluator(registers, semantics, laneLimit, new Invocations(semantics, budget));
  }

  /**
   * Runs a kernel. No two parameters share an array, and the arrays given are not changed.
   *
   * @param buffers the first contents of each parameter; missing cells at the end are zeros
   * @return the last contents of each parameter
   */
  public static List<long[]> run(UirFunction kernel, List<long[]> buffers) {
    return run(kernel, buffers, Semantics.STANDARD);
  }

  /** Runs a kernel with other arithmetic. */
  public static List<long[]> run(UirFunction kernel, List<long[]> buffers, Semantics semantics) {
    return run(kernel, buffers, semantics, new LoopBudget());
  }

  /** Runs a kernel with another limit on its loops. Passing it is a {@code DiagnosticException}. */
  public static List<long[]> run(
      UirFunction kernel, List<long[]> buffers, Semantics semantics, LoopBudget budget) {
    Procedure procedure = kernel.procedure();
    if (procedure != null) {
      return RealArithmetic.run(procedure, buffers, semantics, budget);
    }
    Interpreter interpreter =
        new Interpreter(kernel.graph(), semantics, Long.MAX_VALUE, Watcher.NONE, budget);
    for (int slot = 0; slot < kernel.parameters().size(); slot++) {
      interpreter.registers.set(
          kernel.parameters().get(slot).buffer(), NodeEvaluator.memory(buffers.get(slot)));
    }
    List<long[]> results = new ArrayList<>();
    for (Node result : kernel.results()) {
      results.add(interpreter.value(result));
    }
    return results;
  }

  /** The lanes of a node, given those of the argument for each slot that it needs. */
  public static long[] call(Graph graph, Node body, Map<Integer, long[]> arguments) {
    Interpreter interpreter = new Interpreter(graph);
    interpreter.registers.enterCall(
        slot -> LaneValues.of(Objects.requireNonNull(arguments.get(slot))));
    return interpreter.value(body);
  }

  /** The lanes of a value, one for a scalar, or the cells of a version or view. */
  public long[] value(Node node) {
    long[] lanes = new long[node.type().count()];
    for (int lane = 0; lane < lanes.length; lane++) {
      lanes[lane] = lane(node, lane);
    }
    return lanes;
  }

  public long lane(Node node, int lane) {
    demand(node);
    int depth = registers.calls();
    try {
      while (!tasks.isEmpty()) {
        advance(tasks.element());
      }
    } catch (NodeException e) {
      // Work in progress is dropped, so that other nodes can still be evaluated.
      tasks.clear();
      while (registers.calls() > depth) {
        registers.leaveCall();
      }
      throw e;
    }
    return registers.lane(node, lane);
  }

  /** The first lane in which the operands of an {@code assert} differ, unless it holds. */
  public OptionalInt firstDifference(Node assertion) {
    int lane = (int) lane(assertion, 0);
    return lane == NodeEvaluator.HOLDS ? OptionalInt.empty() : OptionalInt.of(lane);
  }

  private void demand(Node node) {
    if (!registers.has(node)) {
      tasks.push(new Task(node));
    }
  }

  private void advance(Task task) {
    if (registers.calls() > 0 && ++callSteps > Limits.CALL_STEPS) {
      throw new NodeException(
          outermostCall(), "evaluating calls passes the limit of " + Limits.CALL_STEPS + " steps");
    }
    Node node = task.node;
    if (task.nextOperand < node.operands().size()) {
      demand(node.operand(task.nextOperand++));
    } else if (node.op() == Plain.CALL && !task.inBody) {
      task.inBody = true;
      List<LaneValues> bound = new ArrayList<>();
      for (Node argument : node.operands().subList(1, node.operands().size())) {
        bound.add(registers.lanes(argument));
      }
      watcher.entering(node, registers.calls());
      registers.enterCall(bound::get);
      demand(node.operand(0));
    } else {
      Cancellation.check();
      registers.set(node, node.op().accept(step, node));
      tasks.pop();
      if (watcher != Watcher.NONE) {
        watcher.computed(node, lane -> registers.lane(node, lane), registers.calls());
      }
    }
  }

  private Node outermostCall() {
    Node outermost = tasks.getLast().node;
    for (Task task : tasks) {
      outermost = task.inBody ? task.node : outermost;
    }
    return outermost;
  }
}
