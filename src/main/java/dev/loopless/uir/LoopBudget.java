package dev.loopless.uir;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Counts the work that one run of the interpreter does in loops, and stops one that never ends. */
public final class LoopBudget {
  private final long mostTurns;
  private long turns;
  private long statements;

  /** With the stated limit alone, {@link Limits#LOOP_STATEMENTS}. */
  public LoopBudget() {
    this(Long.MAX_VALUE);
  }

  /** With a limit on the turns of all loops together, too. */
  public LoopBudget(long mostTurns) {
    this.mostTurns = mostTurns;
  }

  public long turns() {
    return turns;
  }

  private boolean isExhausted() {
    return turns > mostTurns || statements > Limits.LOOP_STATEMENTS;
  }

  /** Counts one run of a callee. */
  void spend(Op.Invoke invoke) {
    spend(invoke.callee().graph().nodes().size(), invoke.repeats(), invoke.origin());
  }

  /** Counts some statements, which may be a turn of the loop at a place in the source. */
  public void spend(long more, boolean isTurn, @Nullable Span origin) {
    statements += more;
    turns += isTurn ? 1 : 0;
    // A function inside a loop leaves the blame to the loop's next turn, if that comes soon.
    if (isTurn ? isExhausted() : statements > 2L * Limits.LOOP_STATEMENTS) {
      String message =
          isTurn
              ? String.format(Locale.ROOT, "this loop has not ended after %,d turns", turns - 1)
              : "this call takes too long";
      String help =
          String.format(
              Locale.ROOT,
              "the interpreter stops after %,d statements in loops; C has no limit, so count the turns and break if the loop may not converge",
              Limits.LOOP_STATEMENTS);
      throw new DiagnosticException(Diagnostic.error(origin, message).withHelp(help));
    }
  }
}
