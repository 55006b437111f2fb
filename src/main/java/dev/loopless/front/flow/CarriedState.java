package dev.loopless.front.flow;

import static dev.loopless.front.flow.Enclosure.leaves;
import static dev.loopless.front.flow.Enclosure.mapLeaves;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.WHERE;
import static java.util.Objects.requireNonNull;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Repetition;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds one loop that runs at run time. What it carries is found by trial: a turn is elaborated,
 * each older slot that it assigns gets a placeholder, and the turn is elaborated again, until it
 * assigns nothing new and widens no dtype.
 */
final class CarriedState {
  private static final int MOST_SHAPES_LISTED = 8;

  /**
   * One matrix of the state.
   *
   * @param seen what the body reads: the placeholder, as a variable if its name is one
   */
  private record Part(Matrix placeholder, Matrix seen, Matrix initial, Matrix next) {}

  private final ControlFlow flow;
  private final Algebra algebra;
  private final String name;
  private final Matrix condition;

  /** When it began. A slot that is younger belongs to one of the trials. */
  private final long start;

  private final Function<Region, Matrix> body;

  /**
   * For each slot that a turn assigns, a value of the kind, shapes and dtypes that it has at the
   * start of every turn. That is a conflict if there is none, which only reading it makes an error.
   */
  private final Map<Slot, Value> models = new LinkedHashMap<>();

  /** What those slots held before the loop. */
  private final Map<Slot, Value> initial = new HashMap<>();

  private final List<Part> parts = new ArrayList<>();
  private @Nullable Lineage lineage;

  /** Set once a trial has tripped. */
  private boolean carriesConstants;

  /**
   * {@code body} runs one turn in the region that {@code break} leaves, and says if one follows.
   */
  CarriedState(ControlFlow flow, String name, Matrix condition, Function<Region, Matrix> body) {
    this.flow = flow;
    this.name = name;
    this.condition = condition;
    this.body = body;
    algebra = flow.algebra;
    start = flow.journal.tick();
  }

  /**
   * An early trial sees the first values, and may trip over one that no real turn uses in that way,
   * such as an index of 0 behind a run-time test. It is then tried with more of them carried.
   *
   * @param likely the slots that the body appears to assign
   */
  void run(Supplier<List<Slot>> likely) {
    Failures.Mark before = flow.failures.mark();
    Turn turn = null;
    while (turn == null || turn.changesModels()) {
      flow.failures.reset(before);
      try {
        turn = new Turn();
      } catch (DiagnosticException tripped) {
        if (carriesConstants) {
          throw tripped;
        }
        carriesConstants = true;
        likely
            .get()
            .forEach(slot -> models.putIfAbsent(slot, initial.computeIfAbsent(slot, this::before)));
        turn = null;
      }
    }
    flow.loops++;
    finish(turn);
  }

  /** One trial. */
  private final class Turn {
    final Enclosure enclosure = new Enclosure(flow);
    final Map<Slot, Value> placeholders = new LinkedHashMap<>();
    final Map<Slot, Value> seen = new HashMap<>();
    final Slot goesOn = new Slot(flow.journal.tick());
    final Enclosure.Effects effects;

    Turn() {
      goesOn.content = new Slot.Content(Matrix.bool(false), null);
      for (Slot slot : slots()) {
        placeholders.put(
            slot,
            mapLeaves(
                requireNonNull(models.get(slot)),
                leaf ->
                    isSettled(slot, leaf)
                        ? leaf
                        : Repetition.placeholder(algebra, slot.name, leaf)));
      }
      placeholders.forEach((slot, value) -> seen.put(slot, asVariables(slot, value)));
      effects = enclosure.run(this::elaborate);
    }

    private void elaborate() {
      for (Slot slot : slots()) {
        flow.journal.set(
            slot,
            new Slot.Content(flow.memory.detached(requireNonNull(seen.get(slot)), start), lineage));
      }
      Span place = algebra.steps().place();
      Region loop = new Region(flow);
      try {
        loop.run(() -> flow.journal.set(goesOn, new Slot.Content(body.apply(loop), null)));
      } catch (Activation.Returned returned) {
        flow.returnIf(Matrix.bool(true), returned.value, place);
      } catch (PathEnd failed) {
        // Every path has returned or failed, so no turn follows.
      }
      restoreWhatReturnsLeave();
    }

    /** That of its checks, and then of the integers that it hands on, which must be sound. */
    @Nullable Matrix status() {
      int earlier = flow.failures.count();
      if (effects.status() != null) {
        flow.failures.adopt(effects.status());
      }
      for (Activation.EarlyReturn exit : enclosure.activation.earlyReturns) {
        requireSound(exit.condition(), exit.value());
      }
      slots().forEach(slot -> requireSound(Matrix.bool(true), after(slot)));
      boolean isAsItWas = effects.status() != null && flow.failures.count() == earlier + 1;
      Matrix status = flow.failures.removeSince(earlier);
      return isAsItWas ? effects.status() : status;
    }

    /** After a return, only the arrays and the names from outside the function matter. */
    private void restoreWhatReturnsLeave() {
      Activation function = enclosure.activation;
      while (function.enclosure != null && function.caller != null) {
        function = function.caller;
      }
      long called = function.start;
      List<Activation.EarlyReturn> exits = enclosure.activation.earlyReturns;
      for (int at = exits.size() - 1; at >= 0; at--) {
        Map<Slot, Slot.@Nullable Content> state =
            new LinkedHashMap<>(ControlFlow.changed(exits.get(at).state()));
        state.keySet().removeIf(slot -> slot.birth > (slot instanceof ArraySlot ? start : called));
        flow.memory.merge(exits.get(at).condition(), state, Map.of());
      }
    }

    /** What a slot holds after the turn. */
    Value after(Slot slot) {
      Slot.Content content = effects.changes().get(slot);
      return (content != null ? content : requireNonNull(slot.content)).value();
    }

    boolean changesModels() {
      List<Slot> assigned =
          effects.changes().keySet().stream().filter(slot -> slot.birth < start).toList();
      for (Slot slot : assigned) {
        initial.computeIfAbsent(slot, CarriedState.this::before);
        lineage = Lineage.join(lineage, slot.content == null ? null : slot.content.lineage());
        lineage = Lineage.join(lineage, requireNonNull(effects.changes().get(slot)).lineage());
      }
      lineage = Lineage.join(lineage, flow.lineage);
      boolean changed = false;
      for (Slot slot : assigned) {
        Value old = models.get(slot);
        Value model = widened(slot, old == null ? requireNonNull(initial.get(slot)) : old);
        changed |=
            old == null
                || !needs(slot, old).equals(needs(slot, model))
                || (old instanceof Value.Conflict) != (model instanceof Value.Conflict);
        models.put(slot, model);
      }
      return changed;
    }

    private Value widened(Slot slot, Value first) {
      Value end = after(slot);
      Value either = Merging.choose(algebra, enclosure.entered, first, end);
      ControlFlow.Reshaping culprit = flow.reshapings.get(slot);
      if (!(either instanceof Value.Conflict)
          || first instanceof Value.Conflict
          || culprit == null
          || culprit.time() < goesOn.birth
          || (end instanceof Value.Conflict && words(first).equals(words(culprit.value())))) {
        return either;
      }
      String message =
          "a run-time loop keeps the shapes of what it carries, but this turns "
              + words(first)
              + " into "
              + words(end instanceof Value.Conflict ? culprit.value() : end);
      return new Value.Conflict(
          List.of(
              Diagnostic.error(culprit.place(), message)
                  .withHelp("give it its final shape before the loop, and assign to its entries")));
    }
  }

  private void requireSound(Matrix condition, Value value) {
    algebra.soundness().requireIf(condition, leaves(value).toArray(Matrix[]::new));
  }

  private Value before(Slot slot) {
    if (slot.content == null) {
      return new Value.Conflict(
          List.of(
              Diagnostic.error(null, "is not assigned on every path")
                  .withNote(algebra.steps().place(), "it has no value before this loop")));
    }
    Value value = flow.memory.current(slot.content.value());
    flow.memory.remember(value);
    return value;
  }

  private List<Slot> slots() {
    return Enclosure.inOrder(models.keySet(), models::get);
  }

  /** An array has no name, so it is told by the variable that it first holds. */
  private boolean isVariable(Slot slot) {
    return slot.isVariable
        || (slot instanceof ArraySlot
            && initial.get(slot) instanceof Matrix array
            && array.whole() != null
            && array.whole().op() instanceof Op.Variable);
  }

  /** Whether a matrix of a model is the same constant in every turn, and so is not carried. */
  private boolean isSettled(Slot slot, Matrix leaf) {
    return leaf.isConstant() && !carriesConstants && !isVariable(slot);
  }

  /** The dtype of the placeholder for each matrix of a model that needs one. */
  private List<Optional<DType>> needs(Slot slot, Value model) {
    return leaves(model).stream()
        .map(leaf -> Optional.of(leaf.dtype()).filter(unused -> !isSettled(slot, leaf)))
        .toList();
  }

  private static String words(Value value) {
    if (value instanceof Matrix matrix) {
      return Matrix.describe(matrix.shape());
    }
    List<String> shapes = leaves(value).stream().map(leaf -> leaf.shape().toString()).toList();
    return value.describe()
        + (shapes.isEmpty() || shapes.size() > MOST_SHAPES_LISTED
            ? ""
            : " (" + String.join(", ", shapes) + ")");
  }

  /**
   * A name that is differentiated by is a new variable at the start of a turn and after the last.
   */
  private Value asVariables(Slot slot, Value value) {
    return isVariable(slot) ? mapLeaves(value, leaf -> algebra.variable(slot.name, leaf)) : value;
  }

  private void finish(Turn turn) {
    Span place = algebra.steps().place();
    boolean surelyRuns = algebra.known(condition) != null;
    Value returnedValue = Value.Singleton.NOTHING;
    Matrix returns = Matrix.bool(false);
    List<Activation.EarlyReturn> exits = turn.enclosure.activation.earlyReturns;
    for (int at = exits.size() - 1; at >= 0; at--) {
      Activation.EarlyReturn exit = exits.get(at);
      returnedValue =
          at == exits.size() - 1
              ? exit.value()
              : Merging.choose(
                  algebra.at(exit.span()), exit.condition(), exit.value(), returnedValue);
      returns = algebra.at(place).map(OR, exit.condition(), returns);
    }
    slots().forEach(slot -> requireSound(Matrix.bool(true), requireNonNull(initial.get(slot))));
    Matrix status = turn.status();
    Matrix written = (Matrix) turn.after(turn.goesOn);
    Matrix goesOn = flow.both(written, algebra.map(NOT, returns));
    goesOn =
        status == null
            ? goesOn
            : flow.both(goesOn, algebra.map(CMPEQ, status, Matrix.number(status.dtype(), 0)));
    Matrix entered = turn.enclosure.entered;
    parts.add(new Part(entered, entered, Enclosure.guarded(flow, condition), goesOn));

    Map<Slot, Value> results = new LinkedHashMap<>();
    turn.placeholders.forEach(
        (slot, placeholders) ->
            results.put(
                slot,
                placeholders instanceof Value.Conflict && surelyRuns
                    ? lastOf(turn.after(slot))
                    : carry(turn, slot)));
    int ofSlots = parts.size();
    Value value = lastOf(returnedValue);
    Value returned = lastOf(returns);
    Value failed = lastOf(status == null ? Value.Singleton.NOTHING : status);

    List<Matrix> last = new ArrayList<>(build(turn));
    for (int at = 1; at < ofSlots; at++) {
      // A truth that every turn leaves alike only tells whether there was a turn.
      Part part = parts.get(at);
      if (part.next.dtype() == DType.BOOL && part.next.isConstant()) {
        last.set(at, (Matrix) Merging.choose(algebra, condition, part.next, part.initial));
      }
    }
    Iterator<Matrix> given = last.listIterator(1);
    UnaryOperator<Value> filled =
        model ->
            flow.memory.detached(
                mapLeaves(
                    model, leaf -> leaf.isConstant() ? leaf : given.next().shared(leaf.aliasing())),
                start);
    results.forEach(
        (slot, model) ->
            flow.assign(
                slot,
                new Slot.Content(asLastVariables(slot, filled.apply(model), last), lineage),
                place));
    Value result = filled.apply(value);
    Matrix hasReturned = (Matrix) filled.apply(returned);
    if (filled.apply(failed) instanceof Matrix code) {
      flow.failures.adopt(code);
    }
    Values always = algebra.known(written);
    if (!exits.isEmpty() && surelyRuns && always != null && always.get(0) != 0) {
      throw new Activation.Returned(flow.memory.current(result));
    } else if (!exits.isEmpty()) {
      flow.returnIf(hasReturned, result, place);
    }
  }

  /**
   * Adds a slot's matrices to the state. Like {@link #lastOf}, it gives the value with a
   * placeholder for each that it adds.
   */
  private Value carry(Turn turn, Slot slot) {
    Value model = requireNonNull(models.get(slot));
    List<Matrix> placeholders = leaves(requireNonNull(turn.placeholders.get(slot)));
    List<Matrix> seen = leaves(requireNonNull(turn.seen.get(slot)));
    List<Matrix> first = leaves(model.fitted(requireNonNull(initial.get(slot)), algebra));
    List<Matrix> next = leaves(model.fitted(turn.after(slot), algebra));
    for (int at = 0; at < placeholders.size(); at++) {
      Matrix placeholder = placeholders.get(at);
      DType dtype = placeholder.dtype();
      if (!placeholder.isConstant()) {
        parts.add(
            new Part(
                placeholder,
                seen.get(at),
                algebra.cast(first.get(at), dtype),
                algebra.cast(next.get(at), dtype)));
      }
    }
    Iterator<Matrix> own = placeholders.iterator();
    return mapLeaves(model, leaf -> own.next().shared(leaf.aliasing()));
  }

  /** Adds to the state a value that no turn reads, and that is zero until a turn gives it. */
  private Value lastOf(Value value) {
    if (Enclosure.holdsClosure(value)) {
      return new Value.Conflict(
          List.of(
              Diagnostic.error(
                  algebra.steps().place(), "a function cannot come out of a run-time loop")));
    }
    return mapLeaves(
        value,
        leaf -> {
          Matrix placeholder = Repetition.placeholder(algebra, "last", leaf);
          parts.add(
              new Part(placeholder, placeholder, algebra.zeros(leaf.dtype(), leaf.shape()), leaf));
          return placeholder;
        });
  }

  private List<Matrix> build(Turn turn) {
    for (Part part : parts) {
      flow.slopes.feed(expr(part.placeholder), List.of(expr(part.initial), expr(part.next)));
      if (!part.seen.equals(part.placeholder)) {
        followers(part)
            .forEach(at -> flow.slopes.follow(expr(part.seen), expr(parts.get(at).placeholder)));
      }
    }
    flow.slopes.checkFrom(turn.enclosure.earlierSlopes);
    return Repetition.loop(
        algebra,
        name,
        parts.stream().map(Part::placeholder).toList(),
        parts.stream().map(Part::initial).toList(),
        parts.stream().map(Part::next).toList());
  }

  private Value asLastVariables(Slot slot, Value value, List<Matrix> last) {
    List<Expr> results = last.stream().map(this::expr).toList();
    return !isVariable(slot)
        ? value
        : mapLeaves(
            value,
            leaf -> {
              Matrix variable = algebra.variable(slot.name, leaf);
              followers(parts.get(results.indexOf(expr(leaf))))
                  .forEach(at -> flow.slopes.follow(expr(variable), results.get(at)));
              return variable;
            });
  }

  /** The positions of the other parts that are computed from a variable's latest definition. */
  private IntStream followers(Part variable) {
    Set<Expr> definitions =
        HiddenSlopes.behind(
            List.of(expr(variable.initial), expr(variable.next)),
            expr ->
                expr.is(WHERE) || expr.isRearrangement() || expr.op() instanceof Op.Cast
                    ? expr.operands()
                    : List.of());
    definitions.removeIf(expr -> !(expr.op() instanceof Op.Variable));
    return IntStream.range(0, parts.size())
        .filter(at -> !parts.get(at).equals(variable))
        .filter(
            at ->
                !Collections.disjoint(
                    definitions,
                    HiddenSlopes.behind(
                        List.of(expr(parts.get(at).initial), expr(parts.get(at).next)),
                        Expr::operands)));
  }

  private Expr expr(Matrix matrix) {
    return algebra.expr(matrix);
  }
}
