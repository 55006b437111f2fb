package dev.loopless.lower.block;

import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A matrix in memory.
 *
 * @param spots by columns; null where an entry is a structural zero, or is not wanted
 * @param symmetric whether an entry may be read at the spot of its mirror image
 */
public record Grid(Shape shape, List<@Nullable Spot> spots, boolean symmetric) {
  public static Grid of(Shape shape, boolean symmetric, IntFunction<@Nullable Spot> spot) {
    List<@Nullable Spot> spots = new ArrayList<>(shape.size());
    for (int entry = 0; entry < shape.size(); entry++) {
      spots.add(spot.apply(entry));
    }
    return new Grid(shape, spots, symmetric);
  }

  @Nullable Spot at(int row, int col) {
    return spots.get(shape.entry(row, col));
  }

  Pattern pattern() {
    return Pattern.of(shape, entry -> spots.get(entry) != null);
  }

  Grid transposed() {
    Shape flipped = shape.transposed();
    return of(flipped, symmetric, entry -> spots.get(flipped.mirror(entry)));
  }

  /** The same numbers, from the triangle in which columns are contiguous if there is a choice. */
  Grid alongColumns() {
    return symmetric && !hasContiguousColumns() ? transposed() : this;
  }

  /** Whether a vector can be loaded from any part of a column. */
  boolean hasContiguousColumns() {
    int stride = stride(1, 0);
    return isRegular() && (stride == 1 || stride == 0);
  }

  /** Whether it lies in one array with even strides, so that all its blocks look alike. */
  boolean isRegular() {
    int down = stride(1, 0);
    int across = stride(0, 1);
    Spot corner = null;
    for (int entry = 0; entry < shape.size(); entry++) {
      Spot spot = spots.get(entry);
      if (spot != null) {
        int offset = spot.offset() - down * shape.row(entry) - across * shape.col(entry);
        corner = corner == null ? new Spot(spot.area(), offset) : corner;
        if (corner.offset() != offset || !corner.area().equals(spot.area())) {
          return false;
        }
      }
    }
    return true;
  }

  /** The distance between the first two entries that are a given step apart. */
  private int stride(int down, int across) {
    for (int col = across; col < shape.cols(); col++) {
      for (int row = down; row < shape.rows(); row++) {
        Spot from = at(row - down, col - across);
        Spot to = at(row, col);
        if (from != null && to != null) {
          return to.offset() - from.offset();
        }
      }
    }
    return 0;
  }

  /** Some rows of some columns. */
  Grid part(int[] rows, int[] cols) {
    Shape part = new Shape(rows.length, cols.length);
    return of(part, false, entry -> at(rows[part.row(entry)], cols[part.col(entry)]));
  }

  static int[] upTo(int count) {
    return IntStream.range(0, count).toArray();
  }
}
