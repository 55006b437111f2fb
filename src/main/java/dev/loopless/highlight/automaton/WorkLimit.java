package dev.loopless.highlight.automaton;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Bounds the work on a grammar, since determinizing a rule and writing an automaton as a regular
 * expression can each take exponential time. Steps are counted, so the outcome is the same on every
 * machine. A step is about one object made.
 */
public final class WorkLimit {
  private static final long STEPS_PER_ATTEMPT = 3_000_000;
  private static final long STEPS_IN_ALL = 40_000_000;

  private final Map<Origin, Long> spentByRule = new LinkedHashMap<>();
  private long spent;
  private long limit = STEPS_IN_ALL;

  /** The work at hand is too large. */
  public static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Exceeded() {
      super(null, null, false, false);
    }
  }

  public void spend(long steps) {
    spent += steps;
    if (spent > limit) {
      throw new Exceeded();
    }
  }

  /** The rule that has taken the most work. */
  public Optional<Origin> costliest() {
    return spentByRule.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }

  /** An {@link #attempt(Supplier)} whose cost is put down to a rule. */
  public <T> Optional<T> attempt(Origin rule, Supplier<T> work) {
    long before = spent;
    try {
      return attempt(work);
    } finally {
      spentByRule.merge(rule, spent - before, Long::sum);
    }
  }

  /**
   * Does the work for one rule, or gives it up if it takes more than one rule's share.
   *
   * @throws Exceeded if the whole budget is gone
   */
  public <T> Optional<T> attempt(Supplier<T> work) {
    long outer = limit;
    limit = Math.min(outer, spent + STEPS_PER_ATTEMPT);
    try {
      return Optional.of(work.get());
    } catch (Exceeded e) {
      if (spent > outer) {
        throw e;
      }
      return Optional.empty();
    } finally {
      limit = outer;
    }
  }
}
