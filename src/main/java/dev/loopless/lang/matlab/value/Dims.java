package dev.loopless.lang.matlab.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.matrix.Shape;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The size of an array: two extents or more, of which none past the second is a trailing 1. */
public final class Dims {
  public static final Dims SCALAR = of(1, 1);
  public static final Dims EMPTY = of(0, 0);

  private final int[] extents;

  private Dims(int[] extents) {
    this.extents = extents;
  }

  /** Missing extents are 1. */
  public static Dims of(int... extents) {
    int rank = extents.length;
    while (rank > 2 && extents[rank - 1] == 1) {
      rank--;
    }
    int[] kept = new int[Math.max(2, rank)];
    Arrays.setAll(kept, axis -> axis < extents.length ? extents[axis] : 1);
    return new Dims(kept);
  }

  public static Dims of(Shape shape) {
    return of(shape.rows(), shape.cols());
  }

  public int rank() {
    return extents.length;
  }

  /** Axes count from 0, and go on with ones. */
  public int extent(int axis) {
    return axis < extents.length ? extents[axis] : 1;
  }

  public int rows() {
    return extents[0];
  }

  public int cols() {
    return extents[1];
  }

  /** The number of elements. An absurd size gives the greatest {@code int}, which no array has. */
  public int count() {
    return product(0, rank());
  }

  /** How far apart neighbours along an axis are stored. */
  public int stride(int axis) {
    return product(0, axis);
  }

  /** The product of the extents from an axis on. */
  public int from(int axis) {
    return product(axis, rank());
  }

  private int product(int first, int end) {
    long product = 1;
    for (int axis = first; axis < Math.min(end, rank()); axis++) {
      product = Math.min(product * extents[axis], Integer.MAX_VALUE);
    }
    return (int) product;
  }

  /** Where an element lies along an axis. */
  public int position(int element, int axis) {
    return element / stride(axis) % extent(axis);
  }

  /** The element that has the same positions as one of another array, or -1 if none has. */
  public int counterpart(Dims other, int element) {
    int found = 0;
    for (int axis = 0; axis < other.rank(); axis++) {
      int position = other.position(element, axis);
      if (position >= extent(axis)) {
        return -1;
      }
      found += position * stride(axis);
    }
    return count() == 0 ? -1 : found;
  }

  public boolean isScalar() {
    return count() == 1;
  }

  public boolean isEmpty() {
    return count() == 0;
  }

  public boolean isMatrix() {
    return rank() == 2;
  }

  public boolean isRow() {
    return isMatrix() && rows() == 1;
  }

  public boolean isColumn() {
    return isMatrix() && cols() == 1;
  }

  public boolean isVector() {
    return isRow() || isColumn();
  }

  /** The axis that a reduction runs along unless it is told: the first whose extent is not 1. */
  public int leadingAxis() {
    return IntStream.range(0, rank()).filter(axis -> extents[axis] != 1).findFirst().orElse(0);
  }

  /** The extents that are not 1, in order. */
  public int[] significant() {
    return IntStream.of(extents).filter(extent -> extent != 1).toArray();
  }

  public Dims with(int axis, int extent) {
    return of(
        IntStream.range(0, Math.max(rank(), axis + 1))
            .map(at -> at == axis ? extent : extent(at))
            .toArray());
  }

  /** As so many subscripts see it: the last of them spans all the remaining axes. */
  public Dims seenBy(int subscripts) {
    return of(
        IntStream.range(0, subscripts)
            .map(axis -> axis == subscripts - 1 ? from(axis) : extent(axis))
            .toArray());
  }

  /** The matrix that holds its elements, with the pages side by side. A huge one is refused. */
  public Shape flat(Algebra algebra) {
    return algebra.shape(rows(), from(1));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Dims that && Arrays.equals(extents, that.extents);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(extents);
  }

  @Override
  public String toString() {
    return IntStream.of(extents).mapToObj(Integer::toString).collect(Collectors.joining("×"));
  }
}
