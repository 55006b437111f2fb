package dev.loopless.lower.pack;

import dev.loopless.lower.expand.Formula;
import dev.loopless.lower.expand.Scalar;
import dev.loopless.lower.expand.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lines up the formulas of the scalars in each vector of one tiling, and finds their operands. */
final class TileBuilder {
  private final Packs packs;

  /** The operands so far, by each lane's scalar, so that the tiles of a triangle share theirs. */
  private final Map<Scalar, Pack> holding = new HashMap<>();

  private TileBuilder(Packs packs) {
    this.packs = packs;
  }

  /** The terms of one role, from each sum that has one. */
  private static final class Terms {
    final Lanes left;
    final Lanes right;
    int negative;

    Terms(int width) {
      left = new Lanes(width);
      right = new Lanes(width);
    }
  }

  static List<Tile> build(List<Lanes> vectors, Packs packs) {
    TileBuilder builder = new TileBuilder(packs);
    List<Integer> fullestFirst = new ArrayList<>();
    for (int index = 0; index < vectors.size(); index++) {
      fullestFirst.add(index);
    }
    fullestFirst.sort(Comparator.comparingInt(at -> -Integer.bitCount(vectors.get(at).used())));
    Tile[] tiles = new Tile[vectors.size()];
    for (int index : fullestFirst) {
      Lanes members = vectors.get(index);
      tiles[index] =
          members.first().formula() instanceof Formula.Apply apply
              ? builder.apply(members, apply)
              : builder.sum(members);
    }
    return List.of(tiles);
  }

  private Tile apply(Lanes members, Formula.Apply first) {
    List<Pack> operands = new ArrayList<>();
    for (int index = 0; index < first.op().arity(); index++) {
      Lanes operand = new Lanes(members.width());
      for (int lane = 0; lane < members.width(); lane++) {
        if (members.isUsed(lane)) {
          operand.set(lane, members.get(lane).formula().operands().get(index), false);
        }
      }
      if (first.op().isElementary()) {
        // A stray number in an idle lane could send the whole vector down the slow path.
        operand.pad();
      }
      operands.add(operand(operand));
    }
    return new Tile.Apply(members, first.op(), operands);
  }

  private Tile sum(Lanes members) {
    Map<Long, Terms> byRole = new LinkedHashMap<>();
    for (int lane = 0; lane < members.width(); lane++) {
      if (!members.isUsed(lane)) {
        continue;
      }
      for (Term term : ((Formula.Sum) members.get(lane).formula()).terms()) {
        long role = term.role();
        Terms terms = byRole.get(role);
        while (terms != null && terms.left.isUsed(lane)) {
          terms = byRole.get(++role);
        }
        if (terms == null) {
          terms = new Terms(members.width());
          byRole.put(role, terms);
        }
        terms.left.set(lane, term.left(), false);
        terms.right.set(lane, term.right(), false);
        terms.negative |= term.negative() ? 1 << lane : 0;
      }
    }
    List<Tile.Step> steps = new ArrayList<>(byRole.size());
    int opening = 0;
    for (Terms terms : byRole.values()) {
      steps.add(step(terms));
      if (openingMerit(steps.get(steps.size() - 1)) > openingMerit(steps.get(opening))) {
        opening = steps.size() - 1;
      }
    }
    steps.add(0, steps.remove(opening));
    return new Tile.Sum(members, steps);
  }

  /** The best first step needs no sign change, no multiplication and no mask. */
  private static int openingMerit(Tile.Step step) {
    return (step.negative() ? 0 : 64)
        + (step.factor() == null ? 32 : 0)
        + Integer.bitCount(step.lanes());
  }

  private Tile.Step step(Terms terms) {
    int lanes = terms.left.used();
    boolean swap =
        isOne(terms.left) || (!isOne(terms.right) && takesSigns(terms.right, terms.left));
    Lanes value = swap ? terms.right : terms.left;
    Lanes factor = swap ? terms.left : terms.right;
    boolean negative = terms.negative == lanes;
    if (!negative) {
      value.negate(terms.negative);
    }
    return new Tile.Step(negative, operand(value), isOne(factor) ? null : operand(factor), lanes);
  }

  /** Mixed signs are free in a constant, and would spoil a broadcast. */
  private static boolean takesSigns(Lanes candidate, Lanes other) {
    return candidate.isConstant() || (!other.isConstant() && other.isUniform());
  }

  private static boolean isOne(Lanes lanes) {
    return lanes.first().isOne() && lanes.isUniform();
  }

  private Pack operand(Lanes lanes) {
    if (lanes.isUniform() && (lanes.negated() == 0 || lanes.negated() == lanes.used())) {
      lanes.pad();
      return packs.of(lanes);
    }
    Pack known = holding.get(lanes.first());
    if (known != null && known.lanes().covers(lanes)) {
      return known;
    }
    Pack pack = packs.of(lanes);
    for (int lane = 0; lane < lanes.width(); lane++) {
      if (lanes.isUsed(lane)) {
        holding.putIfAbsent(lanes.get(lane), pack);
      }
    }
    return pack;
  }
}
