package dev.loopless.front.flow;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.NOT;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where the run of one kernel or top-level statement stands: the calls under way, the run-time
 * conditions that lead here, and the variables read. An elaborator runs its calls, loops and
 * assignments through this, and its choices through {@link Branches}.
 */
public final class ControlFlow {
  /** The most expressions being evaluated inside each other, through all calls. */
  private static final int MAX_DEPTH = 20_000;

  /** The most calls inside each other. */
  private static final int MAX_CALL_DEPTH = 1000;

  final Algebra algebra;
  public final Journal journal;
  public final Memory memory;
  public final Failures failures;

  /** The innermost call under way. */
  public @Nullable Activation activation;

  /** The variables that the expression under way has read so far. */
  public @Nullable Lineage lineage;

  private int depth;

  /** The open regions of a top-level statement, which has no {@link #activation}. */
  private final Deque<Region> outermostRegions = new ArrayDeque<>();

  /** An assignment that may have changed the kind or the shape of what a slot holds. */
  record Reshaping(Span place, long time, Value value) {}

  /** The latest of those for each slot, to blame if a run-time loop cannot carry it. */
  final Map<Slot, Reshaping> reshapings = new HashMap<>();

  public final HiddenSlopes slopes = new HiddenSlopes();

  /** The definitions of the real functions whose calls are under way. */
  final Set<Span> outlined = new HashSet<>();

  /** How many run-time loops have been built. */
  int loops;

  /** The birth of the oldest slot assigned since {@link #withoutEffects} began to watch. */
  private long oldestAssigned = Long.MAX_VALUE;

  public ControlFlow(Algebra algebra, Journal journal) {
    this.algebra = algebra;
    this.journal = journal;
    memory = new Memory(this);
    failures = new Failures(this);
    algebra.use(failures);
  }

  /** Counts an expression against the limits on steps and nesting, until {@link #leave}. */
  public void enter(Span expression) {
    algebra.at(expression).steps().take(1);
    if (depth == MAX_DEPTH) {
      throw algebra.error(
          "recursion and nesting together are past the limit of " + MAX_DEPTH + " levels");
    }
    depth++;
  }

  public void leave() {
    depth--;
  }

  /** A value with just the variables that making it reads. */
  public Slot.Content traced(Supplier<Value> making) {
    Lineage outer = lineage;
    lineage = null;
    try {
      Value value = making.get();
      return new Slot.Content(value, lineage);
    } finally {
      lineage = Lineage.join(outer, lineage);
    }
  }

  public void assign(Slot slot, Slot.Content content) {
    assign(slot, content, algebra.steps().place());
  }

  public void assign(Slot slot, Slot.Content content, Span place) {
    oldestAssigned = Math.min(oldestAssigned, slot.birth);
    Activation call = activation;
    // What an enclosure assigns is undone, and whoever builds its loop or call assigns it for good.
    while (call != null && call.note(slot) && call.enclosure == null) {
      call = call.caller;
    }
    if (slot.content != null && !Enclosure.haveOneShape(slot.content.value(), content.value())) {
      reshapings.put(slot, new Reshaping(place, journal.tick(), content.value()));
    }
    journal.set(slot, content);
  }

  /** A slot that outlives the calls under way, though not the turn of a run-time loop. */
  public Slot lastingSlot() {
    Enclosure enclosure = innermostEnclosure();
    return new Slot(enclosure == null ? 0 : enclosure.activation.start);
  }

  /** The run-time loop's turn or the real function that the present code lies in, if any. */
  @Nullable Enclosure innermostEnclosure() {
    Activation call = activation;
    while (call != null && call.enclosure == null) {
      call = call.caller;
    }
    return call == null ? null : call.enclosure;
  }

  /** Does some work, and refuses it if it assigns to a name from outside it. */
  public Value withoutEffects(Supplier<Value> work, Supplier<Diagnostic> refusal) {
    long outer = oldestAssigned;
    oldestAssigned = journal.tick();
    long start = oldestAssigned;
    Value value = work.get();
    if (oldestAssigned < start) {
      throw new DiagnosticException(refusal.get());
    }
    oldestAssigned = Math.min(outer, start);
    return value;
  }

  /** Runs a loop's body once for each item of a collection. */
  public void unroll(Slot.Content collection, Consumer<Slot.Content> body) {
    // A range is not made into a list, so that the length of a loop is no matter of memory.
    Value.Range range = collection.value() instanceof Value.Range integers ? integers : null;
    List<Value> items = range == null ? collection.value().items(algebra) : List.of();
    for (long turn = 0; turn < (range == null ? items.size() : range.count()); turn++) {

      Value item =
          range == null
              ? memory.item(collection.value(), items, (int) turn)
              : Matrix.integer(range.get(turn));
      body.accept(
          new Slot.Content(
              item,
              collection.value().aliasing().isStale()
                  ? Lineage.join(collection.lineage(), lineage)
                  : collection.lineage()));
    }
    if (collection.value().aliasing().isStale()
        && memory.refreshed(collection.value()).usable().items(algebra).size() != items.size()) {
      throw algebra.error("a loop cannot lengthen the array that it goes through");
    }
  }

  /** A call from the present one, which its maker sets as the {@link #activation} while it runs. */
  public Activation newCall(Span site) {
    if (activation != null && activation.depth == MAX_CALL_DEPTH) {
      throw new DiagnosticException(
          Diagnostic.error(site, "recursion is past the limit of " + MAX_CALL_DEPTH + " calls")
              .withHelp(
                  "calls are inlined, so what ends a recursion must be known at compile time"));
    }
    return new Activation(activation, journal.tick());
  }

  /** Runs a call's body. Each early return then chooses between its value and all that follows. */
  public Value inline(Activation call, Supplier<Value> body) {
    Value result;
    boolean endsInFailure = false;
    call.inBody = true;
    try {
      result = body.get();
    } catch (Activation.Returned returned) {
      result = returned.value;
    } catch (Failures.Raised raised) {
      if (call.earlyReturns.isEmpty()) {
        throw raised;
      }
      // What follows the last early return only fails, so that return needs no choice.
      Activation.EarlyReturn last = call.earlyReturns.get(call.earlyReturns.size() - 1);
      memory.merge(Matrix.bool(true), changed(last.state()), Map.of());
      result = last.value();
      endsInFailure = true;
    }
    call.inBody = false;

    for (int i = call.earlyReturns.size() - (endsInFailure ? 2 : 1); i >= 0; i--) {
      Activation.EarlyReturn early = call.earlyReturns.get(i);
      Value rest = memory.current(result);
      algebra.at(early.span());
      memory.merge(early.condition(), changed(early.state()), Map.of());
      result =
          rest instanceof Value.Callable function && function.capturesNames()
              ? new Value.Conflict(
                  List.of(
                      Diagnostic.error(
                          early.span(), "a function cannot be returned from a run-time branch")))
              : Merging.choose(algebra.at(early.span()), early.condition(), early.value(), rest);
    }
    return result;
  }

  /** The part of an earlier state that differs from the present one. */
  @SuppressWarnings("ReferenceEquality") // Comparing two contents would go through all their items.
  static Map<Slot, Slot.@Nullable Content> changed(Map<Slot, Slot.@Nullable Content> state) {
    state.entrySet().removeIf(entry -> entry.getKey().content == entry.getValue());
    return state;
  }

  /** Whether a condition holds and, at run time, the expression under way is reached. */
  public Matrix reachedAnd(Matrix condition) {
    Matrix happens = condition;
    for (Activation call = activation; call != null; call = call.caller) {
      if (call.path != null) {
        happens = both(call.path, happens);
      }
      for (Region region : call.regions) {
        happens = region.stays == null ? happens : both(region.stays, happens);
      }
      for (Activation.EarlyReturn exit : call.earlyReturns) {
        happens = both(algebra.map(NOT, exit.condition()), happens);
      }
      if (call.enclosure != null) {
        return both(call.enclosure.entered, happens);
      }
    }
    return happens;
  }

  Deque<Region> regions() {
    return activation == null ? outermostRegions : activation.regions;
  }

  /** That this call gets here, given that it has not left a region, or has not returned. */
  Matrix pathWithin(@Nullable Region region) {
    return staying(
        activation == null || activation.path == null ? Matrix.bool(true) : activation.path,
        region);
  }

  /** That a condition holds, and this call has left none of its regions that lie inside one. */
  Matrix staying(Matrix condition, @Nullable Region outer) {
    Matrix holds = condition;
    for (Region region : regions()) {
      if (region.equals(outer)) {
        break;
      }
      holds = region.stays == null ? holds : both(region.stays, holds);
    }
    return holds;
  }

  /** Records a return that happens under a condition, after some changes that have been undone. */
  void returnIf(
      Matrix condition, Value value, Span place, Map<Slot, Slot.@Nullable Content> changes) {
    Activation call = Objects.requireNonNull(activation);
    algebra.steps().take(call.assigned.size());
    call.earlyReturns.add(
        new Activation.EarlyReturn(condition, value, place, call.stateAfter(changes)));
  }

  void returnIf(Matrix condition, Value value, Span place) {
    returnIf(condition, memory.current(value), place, Map.of());
  }

  Matrix both(Matrix a, Matrix b) {
    return isTrue(b) ? a : isTrue(a) ? b : algebra.map(AND, a, b);
  }

  private static boolean isTrue(Matrix condition) {
    return condition.isConstant() && condition.cell(0).bits() != 0;
  }
}
