package dev.loopless.matrix;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Scalars;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** A matrix of known numbers, each held as {@link DType} describes. */
public final class Values {
  private final Shape shape;
  private final DType dtype;
  private final long[] entries;

  public Values(Shape shape, DType dtype, IntToLongFunction entry) {
    this.shape = shape;
    this.dtype = dtype;
    entries = new long[shape.size()];
    for (int at = 0; at < entries.length; at++) {
      entries[at] = entry.applyAsLong(at);
    }
  }

  public Shape shape() {
    return shape;
  }

  public DType dtype() {
    return dtype;
  }

  public long get(int entry) {
    return entries[entry];
  }

  public double number(int entry) {
    return dtype.decode(entries[entry]);
  }

  /** With each entry converted as {@link Scalars#cast} does. */
  public Values as(DType other) {
    return new Values(shape, other, at -> Scalars.cast(dtype, other, entries[at]));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Values that
        && shape.rows() == that.shape.rows()
        && dtype == that.dtype
        && Arrays.equals(entries, that.entries);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(entries);
  }
}
