package dev.loopless.front.flow;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.OR;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.IntegerRanges;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.OpenRange;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Values;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Decides between unrolling a {@code while} and leaving it to run time, and counts in ranges. */
public final class RunTimeLoops {
  /** The longest known range that is unrolled although a {@code break} at run time may end it. */
  private static final int MOST_TURNS_UNROLLED = 100;

  private final ControlFlow flow;
  private final Algebra algebra;
  private final Supplier<List<Slot>> assigned;

  /** Abandons the unrolling of a loop whose end turns out to be decided at run time. */
  private static final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    Undecided() {
      super(null, null, false, false);
    }
  }

  /** {@code assigned} gives the slots from outside a loop that its text assigns. */
  public RunTimeLoops(ControlFlow flow, Supplier<List<Slot>> assigned) {
    this.assigned = assigned;
    this.flow = flow;
    algebra = flow.algebra;
  }

  /** {@code body} is given the region that {@code break} leaves. */
  public void repeatWhile(Supplier<Matrix> condition, Consumer<Region> body) {
    Span place = algebra.steps().place();
    Matrix first = condition.get();
    algebra.at(place);
    if (algebra.known(first) == null || !unroll(first, condition, body)) {
      algebra.at(place);
      new CarriedState(
              flow,
              "while",
              first,
              loop -> {
                body.accept(loop);
                return condition.get();
              })
          .run(assigned);
    }
  }

  /**
   * Unrolls a loop if compile time knows at every turn whether it goes on, or else does nothing.
   */
  private boolean unroll(Matrix first, Supplier<Matrix> condition, Consumer<Region> body) {
    int earlierReturns = returns().size();
    return unlessUndecided(
        loop -> {
          Values goesOn = Objects.requireNonNull(algebra.known(first));
          while (goesOn.get(0) != 0) {
            body.accept(loop);
            goesOn = algebra.known(condition.get());
            if (goesOn == null || loop.stays != null || returns().size() > earlierReturns) {
              throw new Undecided();
            }
          }
        });
  }

  /** Runs some turns in the region that {@code break} leaves, and undoes them if they give up. */
  private boolean unlessUndecided(Consumer<Region> turns) {
    int earlierReturns = returns().size();
    Failures.Mark earlierChecks = flow.failures.mark();
    Region loop = new Region(flow);
    try {
      loop.run(() -> turns.accept(loop));
      return true;
    } catch (Undecided undecided) {
      returns().subList(earlierReturns, returns().size()).clear();
      flow.failures.reset(earlierChecks);
      return false;
    }
  }

  private List<Activation.EarlyReturn> returns() {
    return flow.activation == null ? new ArrayList<>() : flow.activation.earlyReturns;
  }

  /**
   * Runs a loop over a known range whose body may {@code break}. If the range is long and run time
   * decides that, the range is only a cap on the turns, and the loop is left to run time.
   *
   * @return false if nothing was done, and the caller should unroll it
   */
  public boolean capped(Value.Range range, BiConsumer<Matrix, Region> body) {
    if (range.count() <= MOST_TURNS_UNROLLED) {
      return false;
    }
    Span place = algebra.steps().place();
    boolean unrolled =
        unlessUndecided(
            loop -> {
              for (long turn = 0; turn < range.count(); turn++) {
                body.accept(Matrix.integer(range.get(turn)), loop);
                if (loop.stays != null) {
                  throw new Undecided();
                }
              }
            });
    Failures.Mark before = flow.failures.mark();
    try {
      if (!unrolled) {
        algebra.at(place);
        over(
            new OpenRange(
                Matrix.integer(range.first()),
                Matrix.integer(range.step()),
                Matrix.integer(range.get(range.count() - 1)),
                place),
            body);
      }
      return true;
    } catch (DiagnosticException needsKnownTurns) {
      flow.failures.reset(before);
      return false;
    }
  }

  /**
   * Runs a body on each number of a range. It is also given the region that {@code break} leaves.
   */
  public void over(OpenRange range, BiConsumer<Matrix, Region> body) {
    Span place = algebra.steps().place();
    algebra.soundness().require(range.first(), range.step(), range.last());
    Slot turns = new Slot(flow.journal.tick());
    turns.name = "turns";
    turns.content = new Slot.Content(Matrix.integer(0), null);
    List<IntegerRanges.Fact> before = flow.failures.facts();
    new CarriedState(
            flow,
            "for",
            contains(range, range.first()),
            loop -> {
              Matrix taken = (Matrix) Objects.requireNonNull(turns.content).value();
              Matrix next = algebra.at(place).map(ADD, taken, Matrix.integer(1));
              flow.journal.set(turns, new Slot.Content(next, null));
              Matrix item = item(range, taken);
              flow.failures.assuming(
                  Stream.concat(before.stream(), bounds(range, item)).toList(),
                  () -> body.accept(item, loop));
              algebra.at(place);
              return contains(range, item(range, next));
            })
        .run(() -> Stream.concat(Stream.of(turns), assigned.get().stream()).toList());
  }

  private Matrix item(OpenRange range, Matrix index) {
    Matrix item = algebra.map(ADD, range.first(), algebra.map(MUL, index, range.step()));
    return range.last().dtype().isFloat() ? algebra.floats(item) : item;
  }

  /** An item lies between the ends of its range, which may prove it a valid index. */
  private Stream<IntegerRanges.Fact> bounds(OpenRange range, Matrix item) {
    Values step = algebra.known(range.step());
    if (step == null) {
      return Stream.empty();
    }
    Matrix low = step.number(0) > 0 ? range.first() : range.last();
    Matrix high = step.number(0) > 0 ? range.last() : range.first();
    return Stream.of(algebra.map(CMPLE, low, item), algebra.map(CMPLE, item, high))
        .map(holds -> new IntegerRanges.Fact(holds, true));
  }

  private Matrix contains(OpenRange range, Matrix item) {
    Matrix zero = Matrix.integer(0);
    return algebra.map(
        OR,
        algebra.map(
            AND, algebra.map(CMPLT, zero, range.step()), algebra.map(CMPLE, item, range.last())),
        algebra.map(
            AND, algebra.map(CMPLT, range.step(), zero), algebra.map(CMPLE, range.last(), item)));
  }
}
