package dev.loopless.front.flow;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Repetition;
import dev.loopless.front.value.Value;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One elaboration of code that is compiled by itself: a turn of a run-time loop, or a call that is
 * not inlined. It runs on placeholders and leaves no trace, so it can be tried again.
 */
final class Enclosure {

  /** The placeholder for whether the code is really reached. In a batch it runs regardless. */
  final Matrix entered;

  private final ControlFlow flow;
  private final Algebra algebra;

  /** How many checks and derivatives had been met before it. */
  final int earlierChecks;

  final int earlierSlopes;

  /** Holds the returns that it makes from the function around it. */
  final Activation activation;

  /**
   * What the code has done.
   *
   * @param changes what it leaves in the older slots that it assigns, {@link #inOrder}
   * @param status that of its run-time checks, if it has any
   */
  record Effects(Map<Slot, Slot.Content> changes, @Nullable Matrix status) {}

  Enclosure(ControlFlow flow) {
    this.flow = flow;
    algebra = flow.algebra;
    entered = Repetition.placeholder(algebra, "running", Matrix.bool(true));
    earlierChecks = flow.failures.count();
    earlierSlopes = flow.slopes.count();
    activation = flow.newCall(algebra.steps().place());
    activation.inBody = flow.activation != null && flow.activation.inBody;
  }

  /** That code is reached at run time with no check failed so far, so that it is safe to run. */
  static Matrix guarded(ControlFlow flow, Matrix condition) {
    Enclosure around = flow.innermostEnclosure();
    int first = around == null ? 0 : around.earlierChecks;
    return flow.both(flow.reachedAnd(condition), flow.failures.passedSince(first));
  }

  Effects run(Runnable code) {
    Span place = algebra.steps().place();
    activation.enclosure = this;
    flow.activation = activation;
    flow.journal.begin();
    Journal.Changes changes;
    Matrix status;
    try {
      code.run();
    } finally {
      changes = flow.journal.rollBack();
      flow.activation = activation.caller;
      algebra.at(place);
      status = flow.failures.removeSince(earlierChecks);
    }
    List<Slot> slots =
        inOrder(
            changes.slots().keySet(),
            slot -> Objects.requireNonNull(changes.slots().get(slot)).value());
    Iterator<Slot.Content> contents = flow.memory.after(changes.slots(), slots).iterator();
    Map<Slot, Slot.Content> left = new LinkedHashMap<>();
    slots.forEach(slot -> left.put(slot, contents.next()));
    return new Effects(left, status);
  }

  /**
   * The order in which to give slots their values. A value notes the versions of the arrays that it
   * may be, so the lost ones come first, then other arrays, then lists and structs, then names.
   */
  static List<Slot> inOrder(Collection<Slot> slots, Function<Slot, Value> values) {
    return slots.stream()
        .sorted(
            Comparator.comparing((Slot slot) -> !(slot instanceof ArraySlot))
                .thenComparing(slot -> !(values.apply(slot) instanceof Value.Conflict))
                .thenComparing(slot -> values.apply(slot).holdsValues()))
        .toList();
  }

  /** A value with each matrix that has entries replaced, however deep. */
  static Value mapLeaves(Value value, UnaryOperator<Matrix> change) {
    if (value instanceof Matrix matrix) {
      return matrix.size() == 0 ? matrix : change.apply(matrix);
    }
    return value.mapParts(part -> mapLeaves(part, change));
  }

  static List<Matrix> leaves(Value value) {
    List<Matrix> leaves = new ArrayList<>();
    mapLeaves(
        value,
        leaf -> {
          leaves.add(leaf);
          return leaf;
        });
    return leaves;
  }

  /** Whether a value holds a function that may still see the placeholders. */
  static boolean holdsClosure(Value value) {
    List<Value> parts = new ArrayList<>();
    value.mapParts(
        part -> {
          parts.add(part);
          return part;
        });
    return (value instanceof Value.Callable function && function.capturesNames())
        || parts.stream().anyMatch(Enclosure::holdsClosure);
  }

  /** A quick test that looks inside no value but a matrix. */
  static boolean haveOneShape(Value a, Value b) {
    return a instanceof Matrix x && b instanceof Matrix y && x.shape().equals(y.shape());
  }
}
