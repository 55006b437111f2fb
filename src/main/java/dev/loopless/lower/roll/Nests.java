package dev.loopless.lower.roll;

import dev.loopless.scalar.DType;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.CodeSize;
import dev.loopless.uir.rolled.Counter;
import dev.loopless.uir.rolled.Datum.Cell;
import dev.loopless.uir.rolled.Offset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the smallest loops that do one thing at many points of a matrix. What differs from point to
 * point is a list of numbers, such as the offsets of operands. Each becomes a multiple of the
 * counters where it can, and comes from a table where it cannot.
 */
final class Nests {
  /** Of the instructions that read a table. */
  private static final int LOOKUP_BYTES = 6;

  /** A place, with its numbers. */
  static final class Point {
    final int row;
    final int col;
    final int[] numbers;

    Point(int row, int col, int... numbers) {
      this.row = row;
      this.col = col;
      this.numbers = numbers;
    }
  }

  /** One loop or two or none, around the body with these numbers. */
  private record Nest(List<Action.Loop> loops, List<Offset> numbers) {}

  private final int bodyBytes;

  private Nests(int numbers) {
    bodyBytes = 8 * numbers;
  }

  /** Visits each point once, in no promised order. They are sorted by column, then by row. */
  static List<Action> over(List<Point> points, Function<List<Offset>, List<Action>> body) {
    List<Action> actions = new ArrayList<>();
    if (points.isEmpty()) {
      return actions;
    }
    for (Nest nest : new Nests(points.get(0).numbers.length).best(points)) {
      List<Action> inner = body.apply(nest.numbers);
      for (Action.Loop loop : nest.loops) {
        inner = List.of(new Action.Loop(loop.counter(), loop.from(), loop.to(), inner));
      }
      actions.addAll(inner);
    }
    return actions;
  }

  /** The offset that has each of some values in turn, as a counter goes up from 0. */
  static Offset sequence(int[] values, Counter counter) {
    int step = values.length > 1 ? values[1] - values[0] : 0;
    int least = values[0];
    boolean even = true;
    for (int index = 0; index < values.length; index++) {
      even &= values[index] == values[0] + step * index;
      least = Math.min(least, values[index]);
    }
    if (even) {
      return counter.times(step).plus(values[0]);
    }
    List<Long> table = new ArrayList<>();
    for (int value : values) {
      table.add((long) value - least);
    }
    return Offset.of(least).plus(1, Area.table(DType.I32, table).at(counter.times(1)));
  }

  /** Mirroring and triangular factors make numbers regular only on each side of the diagonal. */
  private List<Nest> best(List<Point> points) {
    List<Nest> whole = inTrapezoids(List.of(points));
    if (whole.size() == 1 && tableBytes(whole.get(0)) == 0) {
      return whole;
    }
    List<Point> upper = points.stream().filter(point -> point.row <= point.col).toList();
    List<Point> lower = points.stream().filter(point -> point.row > point.col).toList();
    return smaller(smaller(whole, inTrapezoids(List.of(upper, lower))), inLine(points));
  }

  private List<Nest> inTrapezoids(List<List<Point>> parts) {
    List<Nest> nests = new ArrayList<>();
    List<Point> rest = new ArrayList<>();
    for (List<Point> part : parts) {
      for (Trapezoid shape : Trapezoid.cover(withoutGaps(part))) {
        List<Point> points = shape.points();
        Nest nest = points.size() > shape.columns.size() ? nested(shape) : null;
        // In one line with the rest, a point takes about a byte for each of its numbers.
        if (nest != null && bytes(List.of(nest)) <= 2L * points.size() * nest.numbers.size()) {
          nests.add(nest);
        } else {
          rest.addAll(points);
        }
      }
    }
    nests.addAll(inLine(rest));
    return nests;
  }

  /** Closes up the rows and columns that have no point. */
  private static List<Point> withoutGaps(List<Point> points) {
    int[] rows = points.stream().mapToInt(point -> point.row).distinct().sorted().toArray();
    List<Point> closed = new ArrayList<>();
    int col = 0;
    for (int index = 0; index < points.size(); index++) {
      Point point = points.get(index);
      col += index > 0 && points.get(index - 1).col != point.col ? 1 : 0;
      closed.add(new Point(Arrays.binarySearch(rows, point.row), col, point.numbers));
    }
    return closed;
  }

  /** One loop, or no loop for a very few points. */
  private List<Nest> inLine(List<Point> points) {
    List<Nest> unrolled = new ArrayList<>();
    for (Point point : points.subList(0, Math.min(points.size(), 4))) {
      unrolled.add(new Nest(List.of(), Arrays.stream(point.numbers).mapToObj(Offset::of).toList()));
    }
    if (points.size() <= 1) {
      return unrolled;
    }
    List<Offset> numbers = new ArrayList<>();
    for (int index = 0; index < points.get(0).numbers.length; index++) {
      int which = index;
      numbers.add(
          sequence(points.stream().mapToInt(point -> point.numbers[which]).toArray(), Counter.ROW));
    }
    List<Nest> looped = List.of(new Nest(List.of(upTo(Counter.ROW, points.size())), numbers));
    return unrolled.size() == points.size() ? smaller(unrolled, looped) : looped;
  }

  private static @Nullable Nest nested(Trapezoid shape) {
    List<Point> first = shape.columns.get(0);
    List<Offset> numbers = new ArrayList<>();
    for (int index = 0; index < first.get(0).numbers.length; index++) {
      Offset number = byRowAndColumn(shape, index);
      if (number == null) {
        return null;
      }
      numbers.add(number);
    }
    int from = first.get(0).row - shape.top();
    Action.Loop rows =
        new Action.Loop(
            Counter.ROW,
            Counter.COLUMN.times(shape.topSlope).plus(from),
            Counter.COLUMN.times(shape.bottomSlope).plus(from + first.size()),
            List.of());
    int cols = shape.columns.size();
    return new Nest(cols == 1 ? List.of(rows) : List.of(rows, upTo(Counter.COLUMN, cols)), numbers);
  }

  /** One of the numbers as a part for the row plus a part for the column, if it is such a sum. */
  private static @Nullable Offset byRowAndColumn(Trapezoid shape, int which) {
    int top = shape.top();
    int[] ofRow = new int[shape.height()];
    int[] ofColumn = new int[shape.columns.size()];
    BitSet settled = new BitSet();
    for (int col = 0; col < ofColumn.length; col++) {
      List<Point> column = shape.columns.get(col);
      for (Point point : column) {
        if (settled.get(point.row - top)) {
          ofColumn[col] = point.numbers[which] - ofRow[point.row - top];
        }
      }
      for (Point point : column) {
        int part = point.numbers[which] - ofColumn[col];
        if (settled.get(point.row - top) && ofRow[point.row - top] != part) {
          return null;
        }
        settled.set(point.row - top);
        ofRow[point.row - top] = part;
      }
    }
    return sequence(ofRow, Counter.ROW).plus(sequence(ofColumn, Counter.COLUMN));
  }

  private static Action.Loop upTo(Counter counter, int count) {
    return new Action.Loop(counter, Offset.of(0), Offset.of(count), List.of());
  }

  private List<Nest> smaller(List<Nest> a, List<Nest> b) {
    return bytes(b) < bytes(a) ? b : a;
  }

  private long bytes(List<Nest> nests) {
    long bytes = 0;
    for (Nest nest : nests) {
      bytes += bodyBytes + (long) CodeSize.LOOP_BYTES * nest.loops.size() + tableBytes(nest);
    }
    return bytes;
  }

  private static long tableBytes(Nest nest) {
    long bytes = 0;
    for (Offset number : nest.numbers) {
      for (Offset.Multiple multiple : number.multiples()) {
        bytes += multiple.of() instanceof Cell cell ? LOOKUP_BYTES + cell.area().bytes() : 0;
      }
    }
    return bytes;
  }
}
