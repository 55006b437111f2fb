package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Latency;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.partition.Group;
import dev.loopless.lower.partition.Partition;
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
  static BitSet criticalGroups(Partition partition) {
    List<Scalar> all = new ArrayList<>();
    partition.groups().forEach(group -> all.addAll(group.members()));
    int[] before = new int[partition.ids()];
    int[] after = new int[partition.ids()];
    int longest = 0;
    for (Scalar scalar : all) {
      for (Scalar operand : awaited(scalar.formula())) {
        before[scalar.id()] = Math.max(before[scalar.id()], before[operand.unsigned().id()]);
      }
      before[scalar.id()] += cycles(scalar.formula());
      longest = Math.max(longest, before[scalar.id()]);
    }
    for (int index = all.size() - 1; index >= 0; index--) {
      Scalar scalar = all.get(index);
      for (Scalar operand : awaited(scalar.formula())) {
        int id = operand.unsigned().id();
        after[id] = Math.max(after[id], after[scalar.id()] + cycles(scalar.formula()));
      }
    }
    BitSet critical = new BitSet();
    for (int index = 0; index < partition.groups().size(); index++) {
      Group group = partition.groups().get(index);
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

  /** A late term of a sum is added last, so a long sum is no slower than one of two terms. */
  private static int cycles(Formula formula) {
    if (formula instanceof Formula.Sum sum) {
      return Math.min(2, sum.terms().size()) * Latency.MULTIPLY_ADD;
    }
    return formula instanceof Formula.Apply apply ? Latency.of(apply.op()) : Latency.MOVE;
  }

  @Override
  List<Scalar> wanted() {
    List<Scalar> wanted = new ArrayList<>();
    for (Pack operand : operands) {
      wanted.addAll(operand.wanted());
    }
    return wanted;
  }

  /** The planner counts a delay after its operands, so their costs are up to date. */
  @Override
  int cost(Homes homes) {
    int slowest = 0;
    for (Pack operand : operands) {
      slowest = Math.max(slowest, operand.moving());
    }
    return WEIGHT * Math.min(slowest, 3 * Machine.OPERATION);
  }
}
