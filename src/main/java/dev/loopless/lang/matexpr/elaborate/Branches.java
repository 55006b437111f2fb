package dev.loopless.lang.matexpr.elaborate;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.NOT;

import dev.loopless.front.flow.Activation;
import dev.loopless.front.flow.Journal;
import dev.loopless.front.flow.Lineage;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.flow.Staleness;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.Choices;
import dev.loopless.lang.matexpr.syntax.Tree;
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
final class Branches {
  private final Elaborator in;

  private record Outcome(Value value, boolean returned, Journal.Changes changes) {}

  Branches(Elaborator in) {
    this.in = in;
  }

  Value choose(Tree.If choice, Frame frame) {
    return choose(
        choice.span(),
        condition(choice.condition(), frame),
        () -> in.execute(choice.then(), frame),
        () -> in.execute(choice.otherwise(), frame));
  }

  private Matrix condition(Tree condition, Frame frame) {
    return Choices.condition(in.algebra, in.evaluate(condition, frame));
  }

  Value choose(Span span, Matrix condition, Supplier<Value> then, Supplier<Value> otherwise) {
    Values known = in.algebra.known(condition);
    if (known != null) {
      return (known.get(0) != 0 ? then : otherwise).get();
    }
    Activation activation = Objects.requireNonNull(in.activation);
    Matrix onThen = within(activation, condition);
    Matrix onOtherwise = within(activation, in.algebra.map(NOT, condition));
    Outcome a = attempt(activation, onThen, then);
    Outcome b = attempt(activation, onOtherwise, otherwise);
    in.algebra.at(span);
    if (!a.returned() && !b.returned()) {
      merge(condition, a.changes(), b.changes());
      return Choices.choose(in.algebra, condition, a.value(), b.value());
    }
    Outcome left = a.returned() ? a : b;
    Outcome going = a.returned() ? b : a;
    activation.earlyReturns.add(
        new Activation.EarlyReturn(a.returned() ? onThen : onOtherwise, left.value(), span));
    in.journal.replay(going.changes());
    if (going.returned()) {
      throw new Activation.Returned(going.value());
    }
    return going.value();
  }

  private Matrix within(Activation activation, Matrix condition) {
    return activation.path == null ? condition : in.algebra.map(AND, activation.path, condition);
  }

  private Outcome attempt(Activation activation, Matrix path, Supplier<Value> branch) {
    Matrix outer = activation.path;
    activation.path = path;
    in.journal.begin();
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
      value = Staleness.mark(value, Map.of(), in.algebra.steps());
    } finally {
      changes = in.journal.rollBack();
      activation.path = outer;
    }
    return new Outcome(value, returned, changes);
  }

  private void merge(Matrix condition, Journal.Changes a, Journal.Changes b) {
    Set<Slot> slots = new LinkedHashSet<>(a.slots().keySet());
    slots.addAll(b.slots().keySet());
    List<Slot.Content> afterA = slots.stream().map(slot -> after(a, slot)).toList();
    List<Slot.Content> afterB = slots.stream().map(slot -> after(b, slot)).toList();
    a.writes().forEach(in.journal::set);
    b.writes().forEach(in.journal::set);
    int index = 0;
    for (Slot slot : slots) {
      Slot.Content x = afterA.get(index);
      Slot.Content y = afterB.get(index++);
      Value value = Choices.choose(in.algebra, condition, x.value(), y.value());
      in.journal.set(
          slot,
          new Slot.Content(
              value, Lineage.join(Lineage.join(x.lineage(), y.lineage()), in.lineage)));
    }
  }

  /** What a slot holds at the end of a branch. */
  private Slot.Content after(Journal.Changes branch, Slot slot) {
    Slot.Content content = branch.slots().getOrDefault(slot, slot.content);
    if (content == null) {
      Diagnostic reason =
          Diagnostic.error(null, "is not assigned on every path")
              .withNote(in.algebra.steps().place(), "one side of this choice leaves it unassigned");
      return new Slot.Content(new Value.Conflict(List.of(reason)), null);
    }
    return new Slot.Content(
        Staleness.mark(content.value(), branch.writes(), in.algebra.steps()), content.lineage());
  }

  Value check(Tree.Assert assertion, Frame frame) {
    Values known = in.algebra.known(condition(assertion.condition(), frame));
    if (known == null) {
      throw in.algebra.error(
          "an @assert in a kernel must be known at compile time, because its C function cannot fail",
          "return the condition as a flag, or assert on a call at the top level");
    } else if (known.get(0) == 0) {
      String what =
          Objects.requireNonNullElse(assertion.message(), assertion.condition().span().text());
      throw new AssertionFailure(Diagnostic.error(assertion.span(), "assertion failed: " + what));
    }
    return Value.Singleton.NOTHING;
  }
}
