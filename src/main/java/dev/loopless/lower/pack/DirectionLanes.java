package dev.loopless.lower.pack;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.Term;
import dev.loopless.lower.partition.Group;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Which directions of a differentiation pass share a vector. A vector takes a step for each term
 * that any of its lanes has, so directions with the same zeros belong together: in a mesh, the x of
 * every node rather than the x, y and z of one.
 */
final class DirectionLanes {
  /** Counted in words of bits compared, so that every machine finds the same order. */
  private static final long EFFORT = 2_000_000;

  /** For each direction, a bit for each step that it takes part in. */
  private final Map<Integer, BitSet> steps = new TreeMap<>();

  private final Map<Long, Integer> stepNumbers = new HashMap<>();
  private final Map<Integer, Map<Integer, Integer>> positions = new HashMap<>();

  /** Notes what a group of the pass computes in each direction. */
  void add(Group group) {
    for (Scalar member : group.members()) {
      BitSet own = steps.computeIfAbsent(member.col(), direction -> new BitSet());
      long row = (long) member.site().serial() << 32 | member.row();
      if (member.formula() instanceof Formula.Sum sum) {
        for (Term term : sum.terms()) {
          own.set(number(Term.role(term.role(), row)));
        }
      } else {
        own.set(number(row));
      }
    }
  }

  private int number(long step) {
    return stepNumbers.computeIfAbsent(step, unused -> stepNumbers.size());
  }

  /** The place of each direction when they are dealt into vectors of a width. */
  Map<Integer, Integer> positions(int width) {
    return positions.computeIfAbsent(width, unused -> Arrangements.numbered(order(width)));
  }

  /**
   * The directions, vector by vector, and within each in their own order. The busiest start out
   * together, and two trade places for as long as that saves steps.
   */
  private List<Integer> order(int width) {
    List<Integer> order = new ArrayList<>(steps.keySet());
    order.sort(Comparator.comparingInt(direction -> -stepsOf(direction).cardinality()));
    List<List<Integer>> vectors = new ArrayList<>();
    for (int from = 0; from < order.size(); from += width) {
      vectors.add(order.subList(from, Math.min(order.size(), from + width)));
    }
    long trials = EFFORT / (2L * width * (stepNumbers.size() / Long.SIZE + 1));
    for (boolean saved = true; saved; ) {
      saved = false;
      for (int i = 0; i < order.size(); i++) {
        for (int j = (i / width + 1) * width; j < order.size() && trials-- > 0; j++) {
          List<Integer> first = vectors.get(i / width);
          List<Integer> second = vectors.get(j / width);
          int before = countSteps(first) + countSteps(second);
          Collections.swap(order, i, j);
          if (countSteps(first) + countSteps(second) < before) {
            saved = true;
          } else {
            Collections.swap(order, i, j);
          }
        }
      }
    }
    List<Integer> sorted = new ArrayList<>();
    vectors.forEach(vector -> sorted.addAll(vector.stream().sorted().toList()));
    return sorted;
  }

  private int countSteps(List<Integer> vector) {
    BitSet any = new BitSet();
    vector.forEach(direction -> any.or(stepsOf(direction)));
    return any.cardinality();
  }

  private BitSet stepsOf(int direction) {
    return requireNonNull(steps.get(direction));
  }
}
