package dev.loopless.front.value;

import dev.loopless.matrix.Cost;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.source.Cancellation;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;

/** Counts the work of one elaboration, so that no program can take unbounded time or memory. */
public final class StepBudget {
  /** The most steps for one kernel or top-level statement. */
  public static final long LIMIT = 10_000_000;

  /** What the smallest use of the evaluator counts as. */
  private static final int EVALUATION = 500;

  private long taken;
  private Span place;

  StepBudget(Span place) {
    this.place = place;
  }

  /** The source text being worked on. */
  public Span place() {
    return place;
  }

  void moveTo(Span span) {
    place = span;
  }

  public long taken() {
    return taken;
  }

  public boolean isExhausted() {
    return taken > LIMIT;
  }

  /** Counts one use of the evaluator, which lowers a kernel and interprets it. */
  public void takeEvaluation(Kernel kernel) {
    long operations = Expr.reachable(kernel.results()).stream().mapToLong(Cost::of).sum();
    take(EVALUATION + 2 * Math.min(operations, LIMIT / 10));
  }

  /** Counts work before it is done. It is also where an interrupted thread gives up. */
  public void take(long count) {
    taken += Math.min(count, LIMIT + 1);
    if (isExhausted()) {
      throw new DiagnosticException(
          Diagnostic.error(place, "unrolling and inlining pass the limit of " + LIMIT + " steps")
              .withHelp("compile one step of a long loop as a kernel, and call that from C"));
    }
    Cancellation.check();
  }
}
