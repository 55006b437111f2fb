package dev.loopless.uir;

import dev.loopless.scalar.Semantics;
import dev.loopless.uir.Op.Plain;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;

/**
 * Evaluates the nodes of a verified graph on demand, each at most once for each call. Values are
 * held as {@link dev.loopless.scalar.DType} describes. A run-time error, or work past one of the
 * {@link Limits}, is a {@link NodeException}, which ends every evaluation in progress.
 */
public final class Interpreter {
  private final Registers registers;
  private final Step step;
  private final Deque<Task> tasks = new ArrayDeque<>();
  private final Deque<List<Lanes>> arguments = new ArrayDeque<>();
  private int callSteps;

  /** A node that waits for its operands. A call then waits for its body too. */
  private static final class Task {
    final Node node;
    int nextOperand;
    boolean inBody;

    Task(Node node) {
      this.node = node;
      nextOperand = node.op() == Plain.CALL ? 1 : 0;
    }
  }

  /** Buffers start with their {@code data}. */
  public Interpreter(Graph graph) {
    this(graph, Semantics.STANDARD, Limits.LANES);
  }

  private Interpreter(Graph graph, Semantics semantics, long laneLimit) {
    registers = new Registers(graph);
    step = new Step(registers, semantics, laneLimit);
  }

  /**
   * Runs a kernel. No two parameters share an array, and the arrays given are not changed.
   *
   * @param buffers the first contents of each parameter; missing cells at the end are zeros
   * @return the last contents of each parameter
   */
  public static List<long[]> run(Kernel kernel, List<long[]> buffers) {
    return run(kernel, buffers, Semantics.STANDARD);
  }

  /** Runs a kernel with other arithmetic. */
  public static List<long[]> run(Kernel kernel, List<long[]> buffers, Semantics semantics) {
    Interpreter interpreter = new Interpreter(kernel.graph(), semantics, Long.MAX_VALUE);
    for (int slot = 0; slot < kernel.parameters().size(); slot++) {
      interpreter.step.fill(kernel.parameters().get(slot).buffer(), buffers.get(slot));
    }
    List<long[]> results = new ArrayList<>();
    for (Node result : kernel.results()) {
      results.add(interpreter.value(result));
    }
    return results;
  }

  /** The value of a call body, given the lanes of the argument for each slot. */
  public long[] call(Node body, List<long[]> values) {
    List<Lanes> bound = new ArrayList<>();
    for (long[] value : values) {
      bound.add(new Lanes.Computed(value));
    }
    callSteps = 0;
    enter(bound);
    long[] result = value(body);
    leave();
    return result;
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
    try {
      while (!tasks.isEmpty()) {
        advance(tasks.element());
      }
    } catch (NodeException e) {
      tasks.clear();
      while (!arguments.isEmpty()) {
        leave();
      }
      throw e;
    }
    return registers.lane(node, lane);
  }

  /** The first lane in which the operands of an {@code assert} differ, unless it holds. */
  public OptionalInt firstDifference(Node assertion) {
    int lane = (int) lane(assertion, 0);
    return lane == Step.HOLDS ? OptionalInt.empty() : OptionalInt.of(lane);
  }

  private void demand(Node node) {
    if (!registers.has(node)) {
      tasks.push(new Task(node));
    }
  }

  private void advance(Task task) {
    if (!arguments.isEmpty() && ++callSteps > Limits.CALL_STEPS) {
      throw new NodeException(
          outermostCall(), "evaluating calls passes the limit of " + Limits.CALL_STEPS + " steps");
    }
    Node node = task.node;
    if (task.nextOperand < node.operands().size()) {
      demand(node.operand(task.nextOperand++));
    } else if (node.op() == Plain.CALL && !task.inBody) {
      task.inBody = true;
      List<Lanes> bound = new ArrayList<>();
      for (Node argument : node.operands().subList(1, node.operands().size())) {
        bound.add(registers.lanes(argument));
      }
      enter(bound);
      demand(node.operand(0));
    } else {
      finish(node);
      tasks.pop();
    }
  }

  private void finish(Node node) {
    if (node.op() == Plain.CALL) {
      Lanes result = registers.lanes(node.operand(0));
      leave();
      registers.set(node, result);
    } else if (node.op() instanceof Op.Param param) {
      if (arguments.isEmpty()) {
        throw new NodeException(node, "a param has no value outside a call");
      }
      registers.set(node, arguments.element().get(param.slot()));
    } else {
      step.compute(node);
    }
  }

  private Node outermostCall() {
    Node outermost = tasks.getLast().node;
    for (Task task : tasks) {
      outermost = task.inBody ? task.node : outermost;
    }
    return outermost;
  }

  private void enter(List<Lanes> bound) {
    arguments.push(bound);
    registers.enterCall();
  }

  private void leave() {
    registers.leaveCall();
    arguments.pop();
  }
}
