package dev.loopless.front.flow;

import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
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

  /** A {@code return} that happens only if a run-time condition holds. */
  record EarlyReturn(Matrix condition, Value value, Span span) {}

  public final @Nullable Activation caller;
  final long start;
  public final int depth;
  final List<EarlyReturn> earlyReturns = new ArrayList<>();

  /** The run-time conditions of the branches that are open in this call, all together. */
  @Nullable Matrix path;

  /** Whether its body is running, which is the only place that a {@code return} can leave. */
  public boolean inBody;

  /** An assignment made during this call to a name from outside it. */
  @Nullable Span outerAssignment;

  Activation(@Nullable Activation caller, long start) {
    this.caller = caller;
    this.start = start;
    depth = caller == null ? 1 : caller.depth + 1;
  }
}
