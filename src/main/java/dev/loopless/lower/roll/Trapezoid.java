package dev.loopless.lower.roll;

import java.util.ArrayList;
import java.util.List;

/**
 * Neighbouring columns of points, each one unbroken, whose tops and bottoms lie on straight lines:
 * what two nested loops can walk. Rectangles and triangles are trapezoids.
 */
final class Trapezoid {
  final List<List<Nests.Point>> columns = new ArrayList<>();
  int topSlope;
  int bottomSlope;

  private Trapezoid(List<Nests.Point> column) {
    columns.add(column);
  }

  /** The points must be sorted by column, then by row. */
  static List<Trapezoid> cover(List<Nests.Point> points) {
    List<Trapezoid> all = new ArrayList<>();
    List<Trapezoid> endedLeft = new ArrayList<>();
    List<Trapezoid> endedHere = new ArrayList<>();
    for (int start = 0, end; start < points.size(); start = end) {
      Nests.Point first = points.get(start);
      end = start + 1;
      while (end < points.size()
          && points.get(end).col == first.col
          && points.get(end).row == first.row + end - start) {
        end++;
      }
      if (start > 0 && points.get(start - 1).col != first.col) {
        endedLeft = endedHere;
        endedHere = new ArrayList<>();
      }
      List<Nests.Point> column = points.subList(start, end);
      Trapezoid taker = null;
      for (int index = 0; index < endedLeft.size() && taker == null; index++) {
        taker = endedLeft.get(index).extend(column) ? endedLeft.remove(index) : null;
      }
      if (taker == null) {
        taker = new Trapezoid(column);
        all.add(taker);
      }
      endedHere.add(taker);
    }
    return all;
  }

  private boolean extend(List<Nests.Point> column) {
    List<Nests.Point> last = columns.get(columns.size() - 1);
    int top = column.get(0).row - last.get(0).row;
    int bottom = top + column.size() - last.size();
    boolean fits =
        column.get(0).col == last.get(0).col + 1
            && (columns.size() == 1
                ? Math.abs(top) <= 1 && Math.abs(bottom) <= 1
                : top == topSlope && bottom == bottomSlope);
    if (fits) {
      columns.add(column);
      topSlope = top;
      bottomSlope = bottom;
    }
    return fits;
  }

  /** The first row of any column. */
  int top() {
    return columns.get(0).get(0).row + Math.min(0, topSlope * (columns.size() - 1));
  }

  /** The number of rows that any column has. */
  int height() {
    List<Nests.Point> first = columns.get(0);
    return first.get(0).row
        + first.size()
        + Math.max(0, bottomSlope * (columns.size() - 1))
        - top();
  }

  List<Nests.Point> points() {
    return columns.stream().flatMap(List::stream).toList();
  }
}
