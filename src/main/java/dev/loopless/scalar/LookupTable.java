package dev.loopless.scalar;

import java.util.Arrays;
import java.util.stream.LongStream;

/** Constants that are read by an index of run time. Each is held as {@link DType} describes. */
public final class LookupTable {
  private final DType dtype;
  private final long[] cells;
  private final int hash;

  /** There must be a cell at least. */
  public LookupTable(DType dtype, LongStream cells) {
    this.dtype = dtype;
    this.cells = cells.toArray();
    hash = Arrays.hashCode(this.cells);
  }

  public DType dtype() {
    return dtype;
  }

  public int size() {
    return cells.length;
  }

  public LongStream cells() {
    return Arrays.stream(cells);
  }

  /** Counts from 0. An index outside the table reads the nearer end, so every index is safe. */
  public long at(long index) {
    return cells[(int) Math.max(0, Math.min(index, cells.length - 1))];
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof LookupTable that
        && dtype == that.dtype
        && Arrays.equals(cells, that.cells);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
