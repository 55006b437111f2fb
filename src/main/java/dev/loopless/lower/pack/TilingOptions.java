package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.Site;
import dev.loopless.lower.formula.Term;
import dev.loopless.lower.pack.Arrangements.Arrangement;
import dev.loopless.lower.pack.Arrangements.Axis;
import dev.loopless.lower.pack.TileBuilder.Alignment;
import dev.loopless.lower.partition.Group;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tilings that are worth trying for one group. The first is all scalar. */
final class TilingOptions {
  private static final int MOST_FOLDED_VECTORS = 4;

  /** A tiling with the cost of its arithmetic and its demands on other groups. */
  static final class Choice {
    final Tiling tiling;
    final Demand[] demands;
    final int cost;

    private Choice(Tiling tiling, Packs packs, Machine machine) {
      this.tiling = tiling;
      Set<Pack> wanted = new LinkedHashSet<>();
      int total = 0;
      for (Tile tile : tiling.tiles()) {
        wanted.addAll(tile.operands());
        total += tile.cost(machine);
      }
      for (Scalar scalar : tiling.scalars()) {
        for (Scalar operand : scalar.formula().operands()) {
          if (!operand.isOne() && !LoopCells.isLoop(scalar.formula())) {
            wanted.add(packs.of(operand));
          }
        }
        total += scalarCost(scalar.formula(), machine);
      }
      demands = wanted.toArray(new Demand[0]);
      cost = total;
    }
  }

  final List<Choice> all = new ArrayList<>();

  /** The demands, of any choice of any group, that want one of this group's members. */
  final List<Demand> wantedBy = new ArrayList<>();

  /** The groups that this one takes operands from, and those that take them from it. */
  final Set<TilingOptions> neighbours = new LinkedHashSet<>();

  final boolean hasDirections;
  Choice chosen;

  private final List<Arrangement> offered = new ArrayList<>();
  private final Map<List<Lanes>, Choice> byVectors = new HashMap<>();

  TilingOptions(Group group, Arrangements arrangements, Packs packs, Machine machine) {
    hasDirections = group.pass() != Site.NO_PASS;
    chosen = new Choice(new Tiling(List.of(), group.members()), packs, machine);
    all.add(chosen);
    if (group.members().get(0).formula() instanceof Formula.Result) {
      Tiling received = LoopCells.results(group.members(), machine);
      List<Lanes> vectors = received.tiles().stream().map(Tile::members).toList();
      all.add(new Choice(received, packs, machine));
      offered.add(new Arrangement(Axis.FLAT, machine.widest(), vectors, received.scalars()));
      byVectors.put(vectors, all.get(1));
    }
    if (!group.packable()
        || (group.members().get(0).formula() instanceof Formula.Apply apply
            && !machine.hasVector(apply.op()))) {
      return;
    }
    List<Arrangement> candidates = arrangements.of(group);
    int fewest = Integer.MAX_VALUE;
    for (Arrangement candidate : candidates) {
      fewest = Math.min(fewest, size(candidate));
    }
    // Folding costs several operations for each member, so it pays only if there are few.
    boolean few = group.members().size() <= MOST_FOLDED_VECTORS * machine.widest();
    for (Arrangement candidate : candidates) {
      boolean byDirection = hasDirections && candidate.axis() == Axis.ROWS;
      boolean promising = size(candidate) < group.members().size() && size(candidate) <= 3 * fewest;
      if (!candidate.vectors().isEmpty() && (promising || byDirection)) {
        offer(candidate, few, packs, machine);
      }
    }
    if (group.members().size() == 1
        && group.members().get(0).formula() instanceof Formula.Sum sum
        && sum.terms().size() > machine.block() + 2) {
      Lanes alone = new Lanes(machine.block());
      alone.set(0, group.members().get(0), false);
      add(List.of(alone), List.of(), Alignment.FOLDED, packs, machine);
    }
  }

  private void offer(Arrangement candidate, boolean mayFold, Packs packs, Machine machine) {
    offered.add(candidate);
    List<Lanes> vectors = candidate.vectors();
    if (byVectors.containsKey(vectors)) {
      return;
    }
    Choice byRole = add(vectors, candidate.scalars(), Alignment.BY_ROLE, packs, machine);
    byVectors.put(vectors, byRole);
    List<Tile> tiles = byRole.tiling.tiles();
    if (tiles.stream().anyMatch(TileBuilder::isShorterByPosition)) {
      add(vectors, candidate.scalars(), Alignment.BY_POSITION, packs, machine);
    }
    if (mayFold && tiles.stream().anyMatch(tile -> TileBuilder.canFold(tile, machine))) {
      add(vectors, candidate.scalars(), Alignment.FOLDED, packs, machine);
    }
  }

  private Choice add(
      List<Lanes> vectors,
      List<Scalar> scalars,
      Alignment alignment,
      Packs packs,
      Machine machine) {
    List<Tile> tiles = TileBuilder.build(vectors, alignment, packs, machine);
    Choice choice = new Choice(new Tiling(tiles, scalars), packs, machine);
    all.add(choice);
    return choice;
  }

  private static int size(Arrangement arrangement) {
    return arrangement.vectors().size() + arrangement.scalars().size();
  }

  /** The most regular choice along an axis; failing that along another; failing that, scalars. */
  Choice along(Axis axis, int width) {
    Arrangement best = null;
    for (Arrangement candidate : offered) {
      if (best == null || rank(candidate, axis, width) > rank(best, axis, width)) {
        best = candidate;
      }
    }
    return best == null ? all.get(0) : byVectors.getOrDefault(best.vectors(), all.get(0));
  }

  private static int rank(Arrangement arrangement, Axis axis, int width) {
    return (arrangement.axis() == axis ? 2 : 0) + (arrangement.width() == width ? 1 : 0);
  }

  static int scalarCost(Formula formula, Machine machine) {
    if (formula instanceof Formula.Sum sum) {
      boolean opensFree = false;
      for (Term term : sum.terms()) {
        opensFree |= !term.isProduct();
      }
      return (sum.terms().size() - (opensFree ? 1 : 0)) * machine.operation(ScalarOp.FMA, 1);
    }
    return formula instanceof Formula.Apply apply
        ? machine.operation(apply.op(), 1)
        : Machine.OPERATION;
  }
}
