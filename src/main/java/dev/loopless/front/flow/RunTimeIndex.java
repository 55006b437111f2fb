package dev.loopless.front.flow;

import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Selection;
import dev.loopless.front.value.Value;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Integers that count from 1 along one axis, of which some may be known only at run time.
 *
 * @param ranges for each, the positions that it can have unless the kernel fails
 * @param isSingle whether it is a number, and no array
 */
public record RunTimeIndex(Matrix positions, List<Interval> ranges, boolean isSingle) {
  /** Makes the kernel fail for those that are not proved to lie inside. {@code role} names one. */
  public static RunTimeIndex checked(Algebra algebra, Matrix positions, int extent, String role) {
    String message = "the " + role + " is outside 1:" + extent;
    if (extent == 0) {
      throw algebra.error(message);
    }
    List<Interval> ranges = new ArrayList<>();
    for (Interval proved : algebra.ranges().of(positions, algebra.checks().facts())) {
      Matrix position = positions.entry(ranges.size());
      List<Matrix> outside = new ArrayList<>();
      if (proved.min() < 1) {
        outside.add(algebra.map(CMPLT, position, Matrix.integer(1)));
      }
      if (proved.max() > extent) {
        outside.add(algebra.map(CMPLT, Matrix.integer(extent), position));
      }
      Matrix sound = algebra.soundness().of(position);
      if (sound != null && !outside.isEmpty()) {
        outside.add(algebra.map(NOT, sound));
      }
      outside.stream()
          .reduce((a, b) -> algebra.map(OR, a, b))
          .ifPresent(condition -> algebra.failIf(condition, message));
      ranges.add(new Interval(1, extent).intersect(proved));
    }
    return new RunTimeIndex(positions, ranges, !positions.isArray());
  }

  public static RunTimeIndex of(Algebra algebra, Selection known) {
    Matrix positions =
        algebra.table(
            known.shape(), DType.I64, at -> new Cell.Constant(known.entry().applyAsInt(at) + 1L));
    return new RunTimeIndex(
        positions,
        known.candidates().mapToObj(entry -> Interval.of(entry + 1L)).toList(),
        known.isSingle());
  }

  RunTimeIndex single(int at) {
    return new RunTimeIndex(positions.entry(at), List.of(ranges.get(at)), true);
  }

  int size() {
    return ranges.size();
  }

  /** The positions that one of them can have, counting from 0. */
  public IntStream candidates(int at) {
    return IntStream.range((int) ranges.get(at).min() - 1, (int) ranges.get(at).max());
  }

  /** The most positions that any of them can have. */
  long width() {
    return ranges.stream().mapToLong(range -> range.max() - range.min() + 1).max().orElse(1);
  }

  /** Whether one of them is at one of its {@link #candidates}. */
  public Matrix isAt(Algebra algebra, int at, int candidate) {
    return ranges.get(at).isPoint()
        ? Matrix.bool(true)
        : algebra.map(CMPEQ, positions.entry(at), Matrix.integer(candidate + 1L));
  }

  /** The item of a tuple or list that a single index picks. */
  public Value item(Algebra algebra, IntFunction<Value> items) {
    Matrix sound = algebra.soundness().ofAll(positions);
    Value item = choose(algebra, 0, items);
    return sound == null
        ? item
        : Enclosure.mapLeaves(item, leaf -> algebra.soundness().spoiledUnless(sound, leaf));
  }

  /** The item that one of them picks, by a balanced tree of choices among its candidates. */
  Value choose(Algebra algebra, int at, IntFunction<Value> item) {
    return choose(algebra, positions.entry(at), item, ranges.get(at).min(), ranges.get(at).max());
  }

  private static Value choose(
      Algebra algebra, Matrix position, IntFunction<Value> item, long first, long last) {
    if (first == last) {
      return item.apply((int) first - 1);
    }
    long middle = (first + last) / 2;
    return Merging.choose(
        algebra,
        algebra.map(CMPLE, position, Matrix.integer(middle)),
        choose(algebra, position, item, first, middle),
        choose(algebra, position, item, middle + 1, last));
  }
}
