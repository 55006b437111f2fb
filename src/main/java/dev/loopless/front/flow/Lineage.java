package dev.loopless.front.flow;

import dev.loopless.front.value.StepBudget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The definitions of variables that a value was computed from. The graph cannot tell: {@code x > 0
 * ? x : 0} is computed from {@code x} even where a known condition leaves only the 0.
 *
 * <p>Lineages form a graph of their own, in which each points at the one or two that it was made
 * from. Its height is the length of its longest such chain, so a search for a definition stops at
 * anything that is no higher.
 */
public final class Lineage {
  private final @Nullable Lineage left;
  private final @Nullable Lineage right;
  private final int height;

  /** Whether it is the definition that a call gave to an argument. */
  public final boolean isArgument;

  private Lineage(@Nullable Lineage left, @Nullable Lineage right, boolean isArgument) {
    this.isArgument = isArgument;
    this.left = left;
    this.right = right;
    height = 1 + Math.max(left == null ? 0 : left.height, right == null ? 0 : right.height);
  }

  /** A new definition, whose value has a lineage of its own. */
  public static Lineage definition(@Nullable Lineage ofValue, boolean isArgument) {
    return new Lineage(ofValue, null, isArgument);
  }

  public static @Nullable Lineage join(@Nullable Lineage a, @Nullable Lineage b) {
    return a == null ? b : b == null || a.equals(b) ? a : new Lineage(a, b, false);
  }

  public boolean includes(Lineage definition, StepBudget steps) {
    Set<Lineage> seen = new HashSet<>();
    Deque<Lineage> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty() && !pending.element().equals(definition)) {
      steps.take(1);
      Lineage next = pending.pop();
      if (next.height > definition.height && seen.add(next)) {
        Stream.of(next.left, next.right).filter(Objects::nonNull).forEach(pending::push);
      }
    }
    return !pending.isEmpty();
  }
}
