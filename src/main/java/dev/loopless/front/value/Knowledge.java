package dev.loopless.front.value;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What compile time knows about a graph's expressions. An expression over a variable stays an
 * expression, yet its value may be needed for an index or a condition. Such values are worked out
 * on demand, once each.
 */
final class Knowledge {

  private final Graph graph;
  private final KernelRunner evaluator;
  private final StepBudget steps;
  private final BitSet fromInput = new BitSet();
  private final BitSet fromVariable = new BitSet();
  private final Map<Expr, Values> values = new HashMap<>();

  Knowledge(Graph graph, KernelRunner evaluator, StepBudget steps) {
    this.graph = graph;
    this.evaluator = evaluator;
    this.steps = steps;
  }

  void learn(Expr expr) {
    boolean input = expr.op() instanceof Op.Input;
    boolean variable = expr.op() instanceof Op.Variable;
    for (Expr operand : expr.operands()) {
      input |= dependsOnInput(operand);
      variable |= dependsOnVariable(operand);
    }
    if (input) {
      fromInput.set(expr.id());
    }
    if (variable) {
      fromVariable.set(expr.id());
    }
  }

  boolean dependsOnInput(Expr expr) {
    return fromInput.get(expr.id());
  }

  boolean dependsOnVariable(Expr expr) {
    return fromVariable.get(expr.id());
  }

  /** The value of an expression that depends on no input. */
  Values valueOf(Expr root) {
    Deque<Expr> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Expr expr = pending.element();
      int waiting = pending.size();
      if (!values.containsKey(expr) && !(expr.op() instanceof Op.Jacobian)) {
        expr.operands().stream().filter(e -> !values.containsKey(e)).forEach(pending::push);
      }
      if (pending.size() == waiting && !values.containsKey(pending.pop())) {
        steps.take(expr.shape().size());
        values.put(expr, compute(expr));
      }
    }
    return known(root);
  }

  /** The value of a whole expression, simplified and lowered as a kernel's result would be. */
  Values evaluate(Expr expr) {
    return run(graph, expr);
  }

  /** An operation on constants of the source, carried out in f64. */
  Matrix foldInDouble(Op op, List<Matrix> constants) {
    Graph wide = new Graph(DType.F64, steps.place());
    List<Expr> operands = new ArrayList<>();
    for (Matrix constant : constants) {
      steps.take(constant.size());
      Shape shape = constant.shape();
      Values numbers = new Values(shape, DType.F64, at -> constant.cell(at).bits());
      Pattern present = Pattern.of(shape, at -> constant.cell(at) != Cell.Structural.ZERO);
      operands.add(wide.node(new Op.Constant(numbers, present)));
    }
    Expr expr = wide.node(op, operands);
    Matrix result = Matrix.of(run(wide, expr), expr.pattern());
    return Matrix.of(
        expr.shape(), expr.dtype().isFloat() ? graph.floatType() : expr.dtype(), result::cell);
  }

  private Values known(Expr expr) {
    return Objects.requireNonNull(values.get(expr));
  }

  private Values compute(Expr expr) {
    Op op = expr.op();
    if (op instanceof Op.Constant constant) {
      return constant.values();
    } else if (op instanceof Op.Variable) {
      return known(expr.operand(0));
    } else if (op instanceof Op.Jacobian) {
      return evaluate(expr);
    }
    IntFunction<Cell> cell = cellsOf(expr);
    if (cell != null) {
      return new Values(
              expr.shape(), CellArithmetic.widened(expr.dtype()), at -> cell.apply(at).bits())
          .as(expr.dtype());
    }
    Graph alone = new Graph(graph.floatType(), expr.origin());
    List<Expr> operands =
        expr.operands().stream()
            .map(operand -> alone.node(new Op.Constant(known(operand), operand.pattern())))
            .toList();
    return run(alone, alone.node(op, operands));
  }

  /** The entries of an operation that works on one entry at a time, else null. */
  private @Nullable IntFunction<Cell> cellsOf(Expr expr) {
    Shape shape = expr.shape();
    if (expr.op() instanceof Op.Gather gather) {
      Picks picks = gather.picks();
      return at ->
          picks.operand(at) == Picks.ZERO
              ? Cell.Structural.ZERO
              : cell(expr.operand(picks.operand(at)), picks.entry(at));
    } else if (expr.op() instanceof Op.Transpose) {
      return at -> cell(expr.operand(0), shape.mirror(at));
    } else if (expr.op() instanceof Op.Cast) {
      return at ->
          CellArithmetic.cast(cell(expr.operand(0), at), expr.operand(0).dtype(), expr.dtype());
    } else if (expr.op() instanceof Op.Elementwise each) {
      DType dtype = expr.operand(expr.operands().size() - 1).dtype();
      return at ->
          CellArithmetic.apply(
              each.op(),
              dtype,
              i -> cell(expr.operand(i), expr.operand(i).shape().broadcastEntry(shape, at)));
    }
    return null;
  }

  private Cell cell(Expr expr, int at) {
    return expr.pattern().has(at) ? CellArithmetic.computed(known(expr), at) : Cell.Structural.ZERO;
  }

  private Values run(Graph home, Expr expr) {

    Span span = expr.origin();
    Kernel.Port result = new Kernel.Port("result", span, expr, Structure.DENSE, false);
    Kernel kernel = new Kernel("", span, "", home, List.of(), List.of(result));
    steps.takeEvaluation(kernel);
    return evaluator.evaluate(kernel, List.of()).get(0);
  }
}
