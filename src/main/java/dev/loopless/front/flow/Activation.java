package dev.loopless.front.flow;

import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call of a user's function that is under way. */
public final class Activation {
  /**
   * Thrown by {@code return}. {@link Branches} catches it at the end of a run-time branch, and
   * {@link ControlFlow#inline} at the end of the call.
   */
  public static final class Returned extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final transient Value value;

    public Returned(Value value) {
      super(null, null, false, false);
      this.value = value;
    }
  }

  /**
   * A {@code return} that happens only if a run-time condition holds.
   *
   * @param state what each {@link #assigned} slot held at that point
   */
  record EarlyReturn(
      Matrix condition, Value value, Span span, Map<Slot, Slot.@Nullable Content> state) {}

  public final @Nullable Activation caller;
  final long start;
  public final int depth;
  final List<EarlyReturn> earlyReturns = new ArrayList<>();

  /** The run-time conditions of the branches that are open in this call, all together. */
  @Nullable Matrix path;

  /** The loops and turns that are open in this call and can be left, the innermost first. */
  final Deque<Region> regions = new ArrayDeque<>();

  /** Set if this is no call, but stands for the start of code that is compiled by itself. */
  @Nullable Enclosure enclosure;

  /** Whether its body is running, which is the only place that a {@code return} can leave. */
  public boolean inBody;

  /** The slots that this call has assigned and that may outlive it: outer names, and arrays. */
  final Set<Slot> assigned = new LinkedHashSet<>();

  Activation(@Nullable Activation caller, long start) {
    this.caller = caller;
    this.start = start;
    depth = caller == null ? 1 : caller.depth + 1;
  }

  /** Notes a slot just before it is assigned. Returns whether the caller must hear of it too. */
  boolean note(Slot slot) {
    if ((slot.birth > start && !(slot instanceof ArraySlot)) || !assigned.add(slot)) {
      return false;
    }
    earlyReturns.forEach(early -> early.state.put(slot, slot.content));
    return true;
  }

  /** What the assigned slots hold after a branch that has been rolled back. */
  Map<Slot, Slot.@Nullable Content> stateAfter(Map<Slot, Slot.@Nullable Content> branch) {
    Map<Slot, Slot.@Nullable Content> state = new LinkedHashMap<>();
    assigned.forEach(slot -> state.put(slot, branch.getOrDefault(slot, slot.content)));
    return state;
  }
}
