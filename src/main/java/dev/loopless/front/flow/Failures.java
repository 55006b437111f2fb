package dev.loopless.front.flow;

import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.IntegerRanges;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.RunTimeChecks;
import dev.loopless.matrix.Failure;
import dev.loopless.matrix.Kernel;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which the kernel under way can fail. Straight-line code goes on computing after a
 * failure, so the status is that of the first check that is reached and does not pass.
 */
public final class Failures implements RunTimeChecks {
  /**
   * Ends a run-time branch that always fails. {@link Branches} goes on with the other one, as
   * {@link ControlFlow#inline} does with the returns that came before.
   */
  public static final class Raised extends PathEnd {
    private static final long serialVersionUID = 1;

    /** What to report if it turns out that no path avoids a failure. */
    public final transient Diagnostic refusal;

    private Raised(Diagnostic refusal) {
      this.refusal = refusal;
    }
  }

  /**
   * The status is {@code code} if the condition holds and no earlier one does. A loop's or a
   * function's check stands for many failures, and names none.
   */
  private record Check(Matrix condition, Matrix code, @Nullable Failure failure) {}

  /** Only the latest checks serve as facts, so that a proof takes bounded time. */
  private static final int RECALLED_CHECKS = 32;

  private final ControlFlow flow;
  private final Algebra algebra;
  private final Map<Failure, Integer> codes = new LinkedHashMap<>();
  private final List<Check> checks = new ArrayList<>();

  /** What holds throughout the turn under way of the innermost run-time loop. */
  private List<IntegerRanges.Fact> ofTurn = List.of();

  Failures(ControlFlow flow) {
    this.flow = flow;
    algebra = flow.algebra;
  }

  /** How many checks have been met so far. */
  public int count() {
    return checks.size();
  }

  /** Whether every check after so many is for one of some failures. */
  public boolean areAmong(Set<Failure> failures, int first) {
    return checks.subList(first, checks.size()).stream()
        .allMatch(check -> failures.contains(check.failure));
  }

  @Override
  public boolean isSurelyReached() {
    return algebra.known(flow.reachedAnd(Matrix.bool(true))) != null;
  }

  @Override
  public List<IntegerRanges.Fact> facts() {
    List<IntegerRanges.Fact> facts = new ArrayList<>(ofTurn);
    for (Check check :
        checks.subList(Math.max(0, checks.size() - RECALLED_CHECKS), checks.size())) {
      facts.add(new IntegerRanges.Fact(check.condition, false));
    }
    facts.add(new IntegerRanges.Fact(flow.reachedAnd(Matrix.bool(true)), true));
    return facts;
  }

  @Override
  public Raised raise(String message) {
    add(Matrix.bool(true), message);
    return new Raised(
        Diagnostic.error(
            algebra.steps().place(),
            "every path through this kernel fails, the last with: " + message));
  }

  @Override
  public void add(Matrix condition, String message) {
    Failure failure = new Failure(message, algebra.steps().place());
    int code = codes.computeIfAbsent(failure, unused -> codes.size() + 1);
    checks.add(new Check(flow.reachedAnd(condition), code(code), failure));
  }

  /** Codes are as wide as the floats, so that a batch chooses them in the same lanes. */
  private Matrix code(int code) {
    return Matrix.number(algebra.floatType().sameSizeInteger(), code);
  }

  /** Null if nothing can fail. */
  public Kernel.@Nullable Status status() {
    return checks.isEmpty()
        ? null
        : new Kernel.Status(algebra.expr(statusSince(0)), List.copyOf(codes.keySet()));
  }

  private Matrix statusSince(int first) {
    Matrix status = code(0);
    for (int at = checks.size() - 1; at >= first; at--) {
      status = algebra.map(WHERE, checks.get(at).condition, checks.get(at).code, status);
    }
    return status;
  }

  /** Elaborates a loop's turn, in which some facts hold. */
  void assuming(List<IntegerRanges.Fact> facts, Runnable turn) {
    List<IntegerRanges.Fact> outer = ofTurn;
    ofTurn = facts;
    try {
      turn.run();
    } finally {
      ofTurn = outer;
    }
  }

  /** That no check has failed, leaving out so many of the first. */
  Matrix passedSince(int first) {
    return algebra.map(CMPEQ, statusSince(first), code(0));
  }

  /** Takes away the checks of a loop's turn or a function, and gives their status if it has any. */
  @Nullable Matrix removeSince(int first) {
    Matrix status = first == checks.size() ? null : statusSince(first);
    checks.subList(first, checks.size()).clear();
    return status;
  }

  /** Adds the status that a loop or a function has given, which is 0 unless it was reached. */
  void adopt(Matrix status) {
    checks.add(new Check(algebra.map(NOT, algebra.map(CMPEQ, status, code(0))), status, null));
  }

  /** A moment to go back to, if what follows it is elaborated again. */
  record Mark(int checks, int codes) {}

  Mark mark() {
    return new Mark(checks.size(), codes.size());
  }

  void reset(Mark mark) {
    checks.subList(mark.checks, checks.size()).clear();
    codes.values().removeIf(code -> code > mark.codes);
  }
}
