package dev.loopless.uir.rolled;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Semantics;
import dev.loopless.source.Span;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.LoopBudget;
import dev.loopless.uir.UirFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The interpreter's numbers, for a procedure. */
public final class RealArithmetic implements ProcedureRunner.Arithmetic {
  private final Semantics semantics;
  private final LoopBudget budget;

  /** The work since the last turn of any run-time loop. */
  private long statements;

  private RealArithmetic(Semantics semantics, LoopBudget budget) {
    this.semantics = semantics;
    this.budget = budget;
  }

  /** As {@link Interpreter#run(UirFunction, List, Semantics, LoopBudget)}. */
  public static List<long[]> run(
      Procedure procedure, List<long[]> given, Semantics semantics, LoopBudget budget) {
    List<long[]> buffers = new ArrayList<>();
    for (Area parameter : procedure.parameters()) {
      buffers.add(Arrays.copyOf(given.get(buffers.size()), parameter.size()));
    }
    ProcedureRunner.run(procedure, buffers, new RealArithmetic(semantics, budget));
    return buffers;
  }

  @Override
  public long constant(DType dtype, long value) {
    return value;
  }

  @Override
  public long apply(ScalarOp op, DType dtype, long a, long b) {
    statements++;
    return semantics.apply(op, dtype, a, b, b);
  }

  @Override
  public boolean acts(long condition) {
    return condition != 0;
  }

  @Override
  public boolean repeats(long condition, long turns, Span origin) {
    if (condition != 0) {
      budget.spend(1 + (turns == 0 ? 0 : statements), /* isTurn= */ true, origin);
      statements = 0;
    }
    return condition != 0;
  }

  @Override
  public List<long[]> call(UirFunction straight, List<long[]> buffers) {
    statements += straight.graph().nodes().size();
    return Interpreter.run(straight, buffers, semantics, budget);
  }
}
