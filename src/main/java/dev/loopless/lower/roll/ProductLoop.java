package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.matrix.Shape;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Counter;
import dev.loopless.uir.rolled.Datum;
import dev.loopless.uir.rolled.Datum.Cell;
import dev.loopless.uir.rolled.Offset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The inner loop of a product, which skips every structural zero. Four numbers say what it does for
 * one entry: the bounds of its counter, and an offset into each factor. To that it adds a stride,
 * or in a sparse product the counter's entry in a table.
 */
final class ProductLoop {
  private final ProductFactor left;
  private final ProductFactor right;
  private final Shape shape;
  private final Map<Integer, int[]> numbers = new HashMap<>();
  private final List<Integer> leftTable = new ArrayList<>();
  private final List<Integer> rightTable = new ArrayList<>();
  private final Offset leftStep;
  private final Offset rightStep;

  ProductLoop(Shape shape, BitSet entries, ProductFactor left, ProductFactor right) {
    this.shape = shape;
    this.left = left;
    this.right = right;
    if (left.isRegular() && right.isRegular()) {
      entries.stream().forEach(this::betweenBounds);
      leftStep = Counter.TERM.times(requireNonNull(left.stride));
      rightStep = Counter.TERM.times(requireNonNull(right.stride));
      return;
    }
    if (right.isRegular()
        && entries.stream().allMatch(at -> right.spans(shape.col(at), left.terms[shape.row(at)]))) {
      int[] starts = tabulate(left, leftTable, right, rightTable);
      entries.stream()
          .forEach(at -> alongLine(at, starts, shape.row(at), 0, right.base(shape.col(at))));
    } else if (left.isRegular()
        && entries.stream().allMatch(at -> left.spans(shape.row(at), right.terms[shape.col(at)]))) {
      int[] starts = tabulate(right, rightTable, left, leftTable);
      entries.stream()
          .forEach(at -> alongLine(at, starts, shape.col(at), left.base(shape.row(at)), 0));
    } else {
      entries.stream().forEach(this::termByTerm);
    }
    leftStep = step(leftTable);
    rightStep = step(rightTable);
  }

  /** Dense, triangular and banded factors. */
  private void betweenBounds(int entry) {
    int row = shape.row(entry);
    int col = shape.col(entry);
    int from = Math.max(left.from[row], right.from[col]);
    int to = Math.min(left.to[row], right.to[col]);
    numbers.put(entry, new int[] {from, to, left.base(row), right.base(col)});
  }

  /** A sparse factor times a dense one: the tables hold each line of the sparse one once. */
  private static int[] tabulate(
      ProductFactor sparse, List<Integer> ofSparse, ProductFactor dense, List<Integer> ofDense) {
    int[] starts = new int[sparse.terms.length + 1];
    for (int line = 0; line < sparse.terms.length; line++) {
      for (int index = 0; index < sparse.terms[line].length; index++) {
        ofSparse.add(sparse.offsets[line][index]);
        ofDense.add(requireNonNull(dense.stride) * sparse.terms[line][index]);
      }
      starts[line + 1] = ofSparse.size();
    }
    return starts;
  }

  private void alongLine(int entry, int[] starts, int line, int leftBase, int rightBase) {
    numbers.put(entry, new int[] {starts[line], starts[line + 1], leftBase, rightBase});
  }

  /** Two sparse factors: the tables hold every term. */
  private void termByTerm(int entry) {
    int row = shape.row(entry);
    int start = leftTable.size();
    for (int index = 0; index < left.terms[row].length; index++) {
      int other = right.offset(shape.col(entry), left.terms[row][index]);
      if (other >= 0) {
        leftTable.add(left.offsets[row][index]);
        rightTable.add(other);
      }
    }
    numbers.put(entry, new int[] {start, leftTable.size(), 0, 0});
  }

  private static Offset step(List<Integer> table) {
    return Nests.sequence(table.stream().mapToInt(Integer::intValue).toArray(), Counter.TERM);
  }

  int[] numbers(int entry) {
    return requireNonNull(numbers.get(entry));
  }

  boolean reads(Area area) {
    return area.equals(left.area) || area.equals(right.area);
  }

  /** The loop with given {@link #numbers}. Its sum starts from -0.0, which changes no term. */
  List<Action> into(Cell sum, List<Offset> given) {
    return List.of(
        new Action.Assign(sum, Datum.number(sum.dtype(), -0.0)),
        new Action.Dot(
            sum,
            /* subtracts= */ false,
            given.get(0),
            given.get(1),
            requireNonNull(left.area).at(given.get(2).plus(leftStep)),
            requireNonNull(right.area).at(given.get(3).plus(rightStep))));
  }
}
