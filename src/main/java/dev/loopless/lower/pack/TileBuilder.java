package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lines up the formulas of the scalars in each vector of one tiling, and finds their operands. */
final class TileBuilder {
  private static final int SHORTEST_FOLDED = 4;

  /** Which terms of some sums share a vector operation. */
  enum Alignment {
    /** Those that play the same part, which usually have a factor in common. */
    BY_ROLE,
    /** The first of each, then the second: fewer steps if the sums have different zeros. */
    BY_POSITION,
    /** Those of one sum, whose lanes are added up in the end. */
    FOLDED
  }

  private final Packs packs;
  private final Machine machine;

  /** The operands so far, by each lane's scalar, so that the tiles of a triangle share theirs. */
  private final Map<Scalar, Pack> holding = new HashMap<>();

  private TileBuilder(Packs packs, Machine machine) {
    this.packs = packs;
    this.machine = machine;
  }

  /** The terms that share one vector operation. */
  private static final class Terms {
    final Lanes left;
    final Lanes right;
    int negative;

    Terms(int width) {
      left = new Lanes(width);
      right = new Lanes(width);
    }

    void set(int lane, Term term) {
      left.set(lane, term.left(), false);
      right.set(lane, term.right(), false);
      negative |= term.negative() ? 1 << lane : 0;
    }
  }

  /** Whether aligning terms by position could take fewer steps than this tile, aligned by role. */
  static boolean isShorterByPosition(Tile byRole) {
    if (!(byRole instanceof Tile.Sum sum)) {
      return false;
    }
    Lanes members = sum.members();
    int longest = 0;
    for (int lane = 0; lane < members.width(); lane++) {
      longest = members.isUsed(lane) ? Math.max(longest, terms(members.get(lane)).size()) : longest;
    }
    return longest < sum.steps().size();
  }

  static boolean canFold(Tile byRole, Machine machine) {
    return byRole instanceof Tile.Sum sum && partWidth(sum.members(), machine) > 0;
  }

  static List<Tile> build(List<Lanes> vectors, Alignment alignment, Packs packs, Machine machine) {
    TileBuilder builder = new TileBuilder(packs, machine);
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
              : builder.sum(members, alignment);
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

  private Tile sum(Lanes members, Alignment alignment) {
    int partWidth = alignment == Alignment.FOLDED ? partWidth(members, machine) : 0;
    List<Tile.Part> parts = new ArrayList<>();
    Map<Long, Terms> aligned = new LinkedHashMap<>();
    for (int lane = 0; lane < members.width(); lane++) {
      if (!members.isUsed(lane)) {
        continue;
      }
      List<Term> terms = terms(members.get(lane));
      if (partWidth > 0) {
        // A lone last term costs less as a step of all the sums together.
        int spread = terms.size() - (terms.size() % partWidth == 1 ? 1 : 0);
        parts.add(new Tile.Part(lane, partWidth, spread(terms.subList(0, spread), partWidth)));
        terms = terms.subList(spread, terms.size());
      }
      for (int k = 0; k < terms.size(); k++) {
        long key = alignment == Alignment.BY_ROLE ? terms.get(k).role() : k;
        Terms alike = aligned.get(key);
        while (alike != null && alike.left.isUsed(lane)) {
          alike = aligned.get(++key);
        }
        if (alike == null) {
          alike = new Terms(members.width());
          aligned.put(key, alike);
        }
        alike.set(lane, terms.get(k));
      }
    }
    return new Tile.Sum(members, parts, steps(aligned.values()));
  }

  /** The width over which to spread each of some sums, or 0 if one is too short for that. */
  private static int partWidth(Lanes members, Machine machine) {
    int shortest = Integer.MAX_VALUE;
    for (int lane = 0; lane < members.width(); lane++) {
      shortest =
          members.isUsed(lane) ? Math.min(shortest, terms(members.get(lane)).size()) : shortest;
    }
    int width = Math.min(machine.widest(), machine.widthFor(Math.max(1, shortest - 1)));
    return shortest < SHORTEST_FOLDED || width < members.width() ? 0 : width;
  }

  private List<Tile.Step> spread(List<Term> terms, int width) {
    List<Terms> vectors = new ArrayList<>();
    for (int k = 0; k < terms.size(); k++) {
      if (k % width == 0) {
        vectors.add(new Terms(width));
      }
      vectors.get(k / width).set(k % width, terms.get(k));
    }
    return steps(vectors);
  }

  private static List<Term> terms(Scalar sum) {
    return ((Formula.Sum) sum.formula()).terms();
  }

  /**
   * Orders the steps for the fewest masks: those for the same lanes together, and fewer lanes first
   * (see {@link PartialSums}). A step that saves an operation by coming first does so.
   */
  private List<Tile.Step> steps(Collection<Terms> aligned) {
    List<Tile.Step> steps = new ArrayList<>(aligned.size());
    boolean alike = true;
    int opening = 0;
    for (Terms terms : aligned) {
      Tile.Step step = step(terms);
      steps.add(step);
      alike &= step.lanes() == steps.get(0).lanes();
      opening = openingMerit(step) > openingMerit(steps.get(opening)) ? steps.size() - 1 : opening;
    }
    if (opening > 0) {
      steps.add(0, steps.remove(opening));
    }
    if (!alike) {
      int first = steps.get(0).lanes();
      steps.sort(
          Comparator.comparingLong(
              step ->
                  step.lanes() == first
                      ? 0
                      : (long) Integer.bitCount(step.lanes()) << 32 | step.lanes()));
    }
    return steps;
  }

  /** The best first step needs no sign change and no multiplication, and has the fewest lanes. */
  private static int openingMerit(Tile.Step step) {
    return (step.negative() ? 0 : 64)
        + (step.factor() == null ? 32 : 0)
        - Integer.bitCount(step.lanes());
  }

  private Tile.Step step(Terms terms) {
    int lanes = terms.left.used();
    boolean swap =
        isOne(terms.left) || (!isOne(terms.right) && takesSigns(terms.right, terms.left));
    Lanes value = swap ? terms.right : terms.left;
    Lanes factor = swap ? terms.left : terms.right;
    // The first lane's sign is the step's, so that opposite patterns of signs share one operand.
    boolean negative = (terms.negative & Integer.lowestOneBit(lanes)) != 0;
    value.negate(negative ? lanes & ~terms.negative : terms.negative);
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
