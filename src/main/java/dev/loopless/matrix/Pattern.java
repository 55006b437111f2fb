package dev.loopless.matrix;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Which entries of a matrix are present. The others are structural zeros: absent terms. */
public final class Pattern {
  private final Shape shape;
  private final BitSet present;

  /** The present entries in order, once they are asked for. */
  private volatile int @Nullable [] listed;

  private Pattern(Shape shape, BitSet present) {
    this.shape = shape;
    this.present = present;
  }

  public static Pattern of(Shape shape, IntPredicate isPresent) {
    BitSet present = new BitSet(shape.size());
    for (int entry = 0; entry < shape.size(); entry++) {
      if (isPresent.test(entry)) {
        present.set(entry);
      }
    }
    return new Pattern(shape, present);
  }

  public static Pattern of(Shape shape, Structure structure) {
    return of(shape, entry -> !structure.isZero(shape.row(entry), shape.col(entry)));
  }

  public static Pattern dense(Shape shape) {
    BitSet present = new BitSet(shape.size());
    present.set(0, shape.size());
    return new Pattern(shape, present);
  }

  public Shape shape() {
    return shape;
  }

  public boolean has(int entry) {
    return present.get(entry);
  }

  public boolean has(int row, int col) {
    return present.get(shape.entry(row, col));
  }

  public int count() {
    return present.cardinality();
  }

  /** How many present entries come before a present one, or -1 for a structural zero. */
  public int rank(int entry) {
    int[] entries = listed;
    if (entries == null) {
      entries = present.stream().toArray();
      listed = entries;
    }
    return Math.max(-1, Arrays.binarySearch(entries, entry));
  }

  public boolean isDense() {
    return present.nextClearBit(0) >= shape.size();
  }

  public boolean isEmpty() {
    return present.isEmpty();
  }

  /** Whether every zero that a structure demands is here. */
  public boolean fits(Structure structure) {
    for (int entry = present.nextSetBit(0); entry >= 0; entry = present.nextSetBit(entry + 1)) {
      if (structure.isZero(shape.row(entry), shape.col(entry))) {
        return false;
      }
    }
    return true;
  }

  public Pattern transposed() {
    Shape flipped = shape.transposed();
    return isDense() ? dense(flipped) : of(flipped, entry -> has(flipped.mirror(entry)));
  }

  /** The pattern of a matrix product. */
  public Pattern times(Pattern right) {
    if (shape.cols() > 0 && isDense() && right.isDense()) {
      return dense(new Shape(shape.rows(), right.shape.cols()));
    }
    BitSet[] columns = new BitSet[shape.cols()];
    for (int k = 0; k < columns.length; k++) {
      columns[k] = present.get(shape.entry(0, k), shape.entry(0, k + 1));
    }
    Shape result = new Shape(shape.rows(), right.shape.cols());
    BitSet product = new BitSet(result.size());
    for (int col = 0; col < result.cols(); col++) {
      BitSet rows = new BitSet(shape.rows());
      for (int k = 0; k < columns.length; k++) {
        if (right.has(k, col)) {
          rows.or(columns[k]);
        }
      }
      for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
        product.set(result.entry(row, col));
      }
    }
    return new Pattern(result, product);
  }

  /** The number of multiplications in a matrix product. */
  public long multiplications(Pattern right) {
    if (right.isDense()) {
      return (long) count() * right.shape.cols();
    }
    long total = 0;
    for (int k = 0; k < shape.cols(); k++) {
      long inColumn = present.get(shape.entry(0, k), shape.entry(0, k + 1)).cardinality();
      for (int col = 0; col < right.shape.cols(); col++) {
        total += right.has(k, col) ? inColumn : 0;
      }
    }
    return total;
  }

  /** The pattern of a square matrix's inverse: which unknowns each equation reaches. */
  public Pattern inverse() {
    if (isDense()) {
      return this;
    }
    int n = shape.rows();
    BitSet[] reach = new BitSet[n];
    for (int col = 0; col < n; col++) {
      reach[col] = present.get(shape.entry(0, col), shape.entry(0, col + 1));
      reach[col].set(col);
    }
    for (int via = 0; via < n; via++) {
      for (BitSet column : reach) {
        if (column.get(via)) {
          column.or(reach[via]);
        }
      }
    }
    return of(shape, entry -> reach[shape.col(entry)].get(shape.row(entry)));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Pattern that
        && shape.rows() == that.shape.rows()
        && shape.cols() == that.shape.cols()
        && present.equals(that.present);
  }

  @Override
  public int hashCode() {
    return present.hashCode() * 31 + shape.rows();
  }
}
