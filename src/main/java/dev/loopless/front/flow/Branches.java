package dev.loopless.front.flow;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.NOT;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Values;
import dev.loopless.source.Span;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Evaluates choices. A condition known at compile time picks its branch. Otherwise both branches
 * run from the same state, and whatever they leave different is chosen by the condition.
 */
public final class Branches {
  private final ControlFlow flow;
  private final Algebra algebra;
  private final Journal journal;

  private record Outcome(Value value, boolean returned, Journal.Changes changes) {}

  public Branches(ControlFlow flow) {
    this.flow = flow;
    algebra = flow.algebra;
    journal = flow.journal;
  }

  public Value choose(
      Span span, Matrix condition, Supplier<Value> then, Supplier<Value> otherwise) {
    Values known = algebra.known(condition);
    if (known != null) {
      return (known.get(0) != 0 ? then : otherwise).get();
    }
    Activation activation = Objects.requireNonNull(flow.activation);
    Matrix onThen = within(activation, condition);
    Matrix onOtherwise = within(activation, algebra.map(NOT, condition));
    Outcome a;
    Outcome b;
    try {
      a = attempt(activation, onThen, then);
    } catch (PathEnd ended) {
      return alone(attempt(activation, onOtherwise, otherwise), span);
    }
    try {
      b = attempt(activation, onOtherwise, otherwise);
    } catch (PathEnd ended) {
      return alone(a, span);
    }
    algebra.at(span);
    if (!a.returned() && !b.returned()) {
      flow.memory.merge(condition, a.changes().slots(), b.changes().slots());
      return Merging.choose(algebra, condition, a.value(), b.value());
    }
    Outcome returning = a.returned() ? a : b;
    Outcome remaining = a.returned() ? b : a;
    flow.returnIf(
        flow.staying(a.returned() ? onThen : onOtherwise, null),
        returning.value(),
        span,
        returning.changes().slots());
    return alone(remaining, span);
  }

  /**
   * Runs a body, and takes back its checks. Where one of them fails, a handler runs instead of the
   * sequel, and finds {@code spoilt} in all that the body assigns. The body must not jump out.
   */
  public void recover(
      Span span, Runnable body, Supplier<Value> sequel, Value spoilt, Supplier<Value> handler) {
    Failures.Mark mark = flow.failures.mark();
    Journal.Changes changes;
    journal.begin();
    try {
      body.run();
    } finally {
      changes = journal.rollBack();
    }
    Matrix passes =
        flow.failures.count() == mark.checks()
            ? Matrix.bool(true)
            : flow.failures.passedSince(mark.checks());
    flow.failures.reset(mark);
    choose(
        span,
        passes,
        () -> {
          journal.replay(changes);
          return sequel.get();
        },
        () -> {
          changes
              .slots()
              .keySet()
              .forEach(slot -> journal.set(slot, new Slot.Content(spoilt, null)));
          return handler.get();
        });
  }

  /** Goes on from the one branch that is left once the other has returned, failed or jumped. */
  private Value alone(Outcome remaining, Span span) {
    algebra.at(span);
    journal.replay(remaining.changes());
    if (remaining.returned()) {
      throw new Activation.Returned(remaining.value());
    }
    return remaining.value();
  }

  private Matrix within(Activation activation, Matrix condition) {
    return activation.path == null ? condition : algebra.map(AND, activation.path, condition);
  }

  private Outcome attempt(Activation activation, Matrix path, Supplier<Value> branch) {
    Matrix outer = activation.path;
    activation.path = path;
    journal.begin();
    Value value;
    boolean returned = false;
    Journal.Changes changes;
    try {
      try {
        value = branch.get();
      } catch (Activation.Returned exit) {
        value = exit.value;
        returned = true;
      }
      value = flow.memory.current(value);
    } finally {
      changes = journal.rollBack();
      activation.path = outer;
    }
    return new Outcome(value, returned, changes);
  }
}
