package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.lang.matexpr.value.Matrix;
import dev.loopless.lang.matexpr.value.Value;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a user's function that is under way. */
final class Activation {
  /** Unwinds to the call when every path that is left has returned. */
  static final class Returned extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Value value;

    Returned(Value value) {
      super(null, null, false, false);
      this.value = value;
    }
  }

  /** A {@code return} that happens only if a run-time condition holds. */
  record EarlyReturn(Matrix condition, Value value, Span span) {}

  final @Nullable Activation caller;
  final long start;
  final int depth;
  final List<EarlyReturn> earlyReturns = new ArrayList<>();

  /** The run-time conditions of the branches that are open in this call, all together. */
  @Nullable Matrix path;

  /** Whether its body is running, which is the only place that a {@code return} can leave. */
  boolean inBody;

  /** An assignment made during this call to a name from outside it. */
  @Nullable Span outerAssignment;

  Activation(@Nullable Activation caller, long start) {
    this.caller = caller;
    this.start = start;
    depth = caller == null ? 1 : caller.depth + 1;
  }
}
