package dev.loopless.front.flow;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.NOT;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Values;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
    } catch (Failures.Raised raised) {
      return alone(attempt(activation, onOtherwise, otherwise), span);
    }
    try {
      b = attempt(activation, onOtherwise, otherwise);
    } catch (Failures.Raised raised) {
      return alone(a, span);
    }
    algebra.at(span);
    if (!a.returned() && !b.returned()) {
      merge(condition, a.changes(), b.changes());
      return Merging.choose(algebra, condition, a.value(), b.value());
    }
    Outcome returning = a.returned() ? a : b;
    Outcome remaining = a.returned() ? b : a;
    activation.earlyReturns.add(
        new Activation.EarlyReturn(a.returned() ? onThen : onOtherwise, returning.value(), span));
    return alone(remaining, span);
  }

  /** Goes on from the one branch that is left once the other has returned or failed. */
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
      value = Staleness.mark(value, Map.of(), algebra.steps());
    } finally {
      changes = journal.rollBack();
      activation.path = outer;
    }
    return new Outcome(value, returned, changes);
  }

  private void merge(Matrix condition, Journal.Changes a, Journal.Changes b) {
    Set<Slot> slots = new LinkedHashSet<>(a.slots().keySet());
    slots.addAll(b.slots().keySet());
    List<Slot.Content> afterA = slots.stream().map(slot -> after(a, slot)).toList();
    List<Slot.Content> afterB = slots.stream().map(slot -> after(b, slot)).toList();
    a.writes().forEach(journal::set);
    b.writes().forEach(journal::set);
    int index = 0;
    for (Slot slot : slots) {
      Slot.Content x = afterA.get(index);
      Slot.Content y = afterB.get(index++);
      Value value = Merging.choose(algebra, condition, x.value(), y.value());
      journal.set(
          slot,
          new Slot.Content(
              value, Lineage.join(Lineage.join(x.lineage(), y.lineage()), flow.lineage)));
    }
  }

  /** What a slot holds at the end of a branch. */
  private Slot.Content after(Journal.Changes branch, Slot slot) {
    Slot.Content content = branch.slots().getOrDefault(slot, slot.content);
    if (content == null) {
      Diagnostic reason =
          Diagnostic.error(null, "is not assigned on every path")
              .withNote(algebra.steps().place(), "one side of this choice leaves it unassigned");
      return new Slot.Content(new Value.Conflict(List.of(reason)), null);
    }
    return new Slot.Content(
        Staleness.mark(content.value(), branch.writes(), algebra.steps()), content.lineage());
  }
}
