package dev.loopless.lower.partition;

import dev.loopless.lower.expand.Expansion;
import dev.loopless.lower.formula.Scalar;
import java.util.List;

/**
 * An expansion, with the scalars that its outputs need sorted into groups.
 *
 * @param groups operands before users
 */
public record Partition(Expansion expansion, List<Group> groups) {
  /** Also merges the expansion's sums, which changes their formulas but not their values. */
  public static Partition of(Expansion expansion) {
    List<Scalar> needed = SumMerging.needed(expansion.scalars(), expansion.outputs());
    return new Partition(expansion, Grouping.of(needed, expansion.scalars().size()));
  }

  /** A bound on the ids of all scalars. */
  public int ids() {
    return expansion.scalars().size();
  }
}
