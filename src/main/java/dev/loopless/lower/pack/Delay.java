package dev.loopless.lower.pack;

import dev.loopless.lower.expand.Expansion;
import dev.loopless.lower.expand.Formula;
import dev.loopless.lower.expand.Group;
import dev.loopless.lower.expand.Scalar;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The wait for a group's slowest operand. Most shuffles overlap with other work and cost only their
 * slot, but those of a small group on the longest chain of a kernel lengthen that chain.
 */
final class Delay extends Demand {
  /** A group with more operands has work enough to do while it waits. */
  private static final int MOST_OPERANDS = 64;

  /** How many times its slot a move costs on the longest chain. */
  private static final int WEIGHT = 3;

  /** The share of the longest chain that a chain must reach to count as one. */
  private static final double NEARLY = 0.85;

  private final List<Pack> operands;

  Delay(List<Pack> operands) {
    this.operands = operands;
  }

  /** The positions of the small groups that lie on a longest chain. */
  static BitSet criticalGroups(Expansion expansion) {
    List<Scalar> all = new ArrayList<>();
    expansion.groups().forEach(group -> all.addAll(group.members()));
    int[] before = new int[expansion.scalars().size()];
    int[] after = new int[expansion.scalars().size()];
    int longest = 0;
    for (Scalar scalar : all) {
      for (Scalar operand : awaited(scalar.formula())) {
        before[scalar.id()] = Math.max(before[scalar.id()], before[operand.unsigned().id()]);
      }
      before[scalar.id()] += steps(scalar.formula());
      longest = Math.max(longest, before[scalar.id()]);
    }
    for (int index = all.size() - 1; index >= 0; index--) {
      Scalar scalar = all.get(index);
      for (Scalar operand : awaited(scalar.formula())) {
        int id = operand.unsigned().id();
        after[id] = Math.max(after[id], after[scalar.id()] + steps(scalar.formula()));
      }
    }
    BitSet critical = new BitSet();
    for (int index = 0; index < expansion.groups().size(); index++) {
      Group group = expansion.groups().get(index);
      int operands = 0;
      int through = 0;
      for (Scalar member : group.members()) {
        operands += member.formula().operands().size();
        through = Math.max(through, before[member.id()] + after[member.id()]);
      }
      critical.set(index, operands <= MOST_OPERANDS && through >= NEARLY * longest);
    }
    return critical;
  }

  /** A fallback is a branch that is predicted, so it waits only for its usual value. */
  private static List<Scalar> awaited(Formula formula) {
    return formula instanceof Formula.Fallback fallback
        ? List.of(fallback.fast())
        : formula.operands();
  }

  /** A formula's latency, in multiply-adds. A late term of a sum is added last. */
  private static int steps(Formula formula) {
    if (formula instanceof Formula.Sum sum) {
      return Math.min(2, sum.terms().size());
    }
    return formula instanceof Formula.Apply apply && apply.op().isElementary() ? 12 : 3;
  }

  @Override
  List<Scalar> wanted() {
    List<Scalar> wanted = new ArrayList<>();
    for (Pack operand : operands) {
      wanted.addAll(operand.wanted());
    }
    return wanted;
  }

  @Override
  int cost(Homes homes) {
    int slowest = 0;
    for (Pack operand : operands) {
      slowest = Math.max(slowest, operand.moving(homes));
    }
    return WEIGHT * Math.min(slowest, 3 * Machine.OPERATION);
  }
}
