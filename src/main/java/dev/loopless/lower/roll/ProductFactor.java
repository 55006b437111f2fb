package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Shape;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Spot;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One factor of a product, as the lines that the sums run along: its rows, or its columns. */
final class ProductFactor {
  /** For each line, the terms k at which it is read. */
  final int[][] terms;

  /** The offset of each of those. */
  final int[][] offsets;

  /** For each line, the first term that its pattern has, and the one past the last. */
  final int[] from;

  final int[] to;

  /** Where the entries are; null if that is more than one array. */
  final @Nullable Area area;

  /** Whether no line has a structural zero between its present entries. */
  final boolean unbroken;

  /** The distance from each term to the next, if that is the same everywhere. */
  final @Nullable Integer stride;

  /** A factor that is {@code mirrored} is symmetric, and is read from the other triangle. */
  ProductFactor(Expr matrix, BitSet read, boolean rows, boolean mirrored, Spots spots) {
    Shape shape = matrix.shape();
    int lines = rows ? shape.rows() : shape.cols();
    int length = rows ? shape.cols() : shape.rows();
    terms = new int[lines][];
    offsets = new int[lines][];
    from = new int[lines];
    to = new int[lines];
    Set<Area> areas = new HashSet<>();
    boolean whole = true;
    int[] found = new int[length];
    int[] at = new int[length];
    for (int line = 0; line < lines; line++) {
      int count = 0;
      int present = 0;
      for (int k = 0; k < length; k++) {
        int entry = rows ? shape.entry(line, k) : shape.entry(k, line);
        if (matrix.pattern().has(entry)) {
          from[line] = present++ == 0 ? k : from[line];
          to[line] = k + 1;
        }
        if (read.get(entry)) {
          Spot spot = spots.of(matrix, mirrored ? shape.mirror(entry) : entry);
          areas.add(spot.area());
          found[count] = k;
          at[count++] = spot.offset();
        }
      }
      whole &= count == 0 || present == to[line] - from[line];
      terms[line] = Arrays.copyOf(found, count);
      offsets[line] = Arrays.copyOf(at, count);
    }
    unbroken = whole;
    area = areas.size() == 1 ? areas.iterator().next() : null;
    stride = commonStride();
  }

  private @Nullable Integer commonStride() {
    Integer common = null;
    for (int line = 0; line < terms.length; line++) {
      for (int next = 1; next < terms[line].length; next++) {
        int steps = terms[line][next] - terms[line][next - 1];
        int distance = offsets[line][next] - offsets[line][next - 1];
        common = common == null ? distance / steps : common;
        if (distance != common * steps) {
          return null;
        }
      }
    }
    return common == null ? 0 : common;
  }

  /** Whether a plain loop can run along any line. */
  boolean isRegular() {
    return unbroken && stride != null;
  }

  /** Where a regular line would have its term 0. */
  int base(int line) {
    return offsets[line][0] - requireNonNull(stride) * terms[line][0];
  }

  /** Whether a line's pattern has all the terms that a line of the other factor reads. */
  boolean spans(int line, int[] others) {
    return from[line] <= others[0] && others[others.length - 1] < to[line];
  }

  /** The offset of a term, or -1 if it is not read. */
  int offset(int line, int term) {
    int index = Arrays.binarySearch(terms[line], term);
    return index < 0 ? -1 : offsets[line][index];
  }
}
