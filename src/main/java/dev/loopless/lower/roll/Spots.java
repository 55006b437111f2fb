package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Datum;
import dev.loopless.uir.rolled.Datum.Cell;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Where the entries that have been computed so far are kept. */
final class Spots {
  private final Map<Expr, @Nullable Spot[]> spots = new HashMap<>();
  private final Map<Datum.Literal, Area> singles = new HashMap<>();

  void put(Expr matrix, int entry, Spot spot) {
    spots.computeIfAbsent(matrix, unused -> new Spot[matrix.shape().size()])[entry] = spot;
  }

  /** Of a present entry. A view has spots of its own once it has been copied or mirrored. */
  Spot of(Expr matrix, int entry) {
    return requireNonNull(find(matrix, entry));
  }

  /** The same, or null for an entry that is not kept. */
  @Nullable Spot find(Expr matrix, int entry) {
    Entry at = new Entry(matrix, entry);
    while (true) {
      @Nullable Spot[] known = spots.get(at.matrix());
      Spot spot = known == null ? null : known[at.index()];
      if (spot != null) {
        return spot;
      }
      Entry shown = Needs.shown(at.matrix(), at.index());
      if (shown != null) {
        at = shown;
      } else if (Needs.known(at) != null) {
        tabulate(at.matrix());
      } else {
        return null;
      }
    }
  }

  Spot of(Entry entry) {
    return of(entry.matrix(), entry.index());
  }

  /** A table of one number. */
  Spot literal(DType dtype, long value) {
    Datum.Literal number = new Datum.Literal(dtype, value);
    return new Spot(
        singles.computeIfAbsent(number, unused -> Area.table(dtype, List.of(value))), 0);
  }

  /** Puts a constant in a table, which is a single number if all its entries are equal. */
  private void tabulate(Expr constant) {
    int[] entries = Needs.present(constant).stream().toArray();
    List<Long> values = new ArrayList<>();
    for (int entry : entries) {
      values.add(requireNonNull(Needs.known(new Entry(constant, entry))).value());
    }
    boolean single = values.stream().distinct().count() == 1;
    DType dtype = constant.dtype();
    Area table = single ? literal(dtype, values.get(0)).area() : Area.table(dtype, values);
    for (int index = 0; index < entries.length; index++) {
      put(constant, entries[index], new Spot(table, single ? 0 : index));
    }
  }

  /**
   * Spots in a new array for some entries of a matrix: the rectangle around them if they fill a
   * good part of it, which loops walk without tables, and otherwise one after another.
   */
  static IntFunction<Spot> fresh(Expr matrix, BitSet entries) {
    Shape shape = matrix.shape();
    int[] list = entries.stream().toArray();
    int top = entries.stream().map(shape::row).min().orElseThrow();
    int rows = entries.stream().map(shape::row).max().orElseThrow() + 1 - top;
    int left = shape.col(list[0]);
    int size = rows * (shape.col(list[list.length - 1]) + 1 - left);
    if (5L * list.length >= 2L * size) {
      Area area = Area.scratch(matrix.dtype(), size);
      return entry -> new Spot(area, shape.row(entry) - top + rows * (shape.col(entry) - left));
    }
    Area area = Area.scratch(matrix.dtype(), list.length);
    return entry -> new Spot(area, Arrays.binarySearch(list, entry));
  }

  /** Gives some entries the cells of a new array, in order, and returns the first. */
  Cell keepSideBySide(List<Entry> entries) {
    Area area = Area.scratch(entries.get(0).matrix().dtype(), entries.size());
    for (int cell = 0; cell < entries.size(); cell++) {
      put(entries.get(cell).matrix(), entries.get(cell).index(), new Spot(area, cell));
    }
    return area.at(0);
  }

  /** The statement that stores a scalar's value in a new spot. */
  Action keep(Expr scalar, Datum value) {
    return new Action.Assign(keepSideBySide(List.of(new Entry(scalar, 0))), value);
  }
}
