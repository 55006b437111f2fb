package dev.loopless.uir.rolled;

import dev.loopless.scalar.DType;
import dev.loopless.uir.rolled.Datum.Cell;
import java.util.Collections;
import java.util.List;

/** A named piece of memory in a {@link Procedure}. Each is equal only to itself. */
public final class Area {
  /** Where the cells live. */
  public enum Kind {
    PARAMETER,
    /** An array on the stack. */
    SCRATCH,
    /** One number in a local variable. */
    VARIABLE,
    /** Constants. A table of {@code I32} holds offsets, of which none is negative. */
    TABLE
  }

  private final Kind kind;
  private final String name;
  private final DType dtype;
  private final int size;
  private final List<Long> data;

  private Area(Kind kind, String name, DType dtype, int size, List<Long> data) {
    this.kind = kind;
    this.name = name;
    this.dtype = dtype;
    this.size = size;
    this.data = data;
  }

  public static Area parameter(String name, DType dtype, int size) {
    return new Area(Kind.PARAMETER, name, dtype, size, List.of());
  }

  public static Area scratch(DType dtype, int size) {
    return new Area(Kind.SCRATCH, "work", dtype, size, List.of());
  }

  public static Area variable(String name, DType dtype) {
    return new Area(Kind.VARIABLE, name, dtype, 1, List.of());
  }

  public static Area table(DType dtype, List<Long> data) {
    String name = dtype == DType.I32 ? "offsets" : "constants";
    return new Area(Kind.TABLE, name, dtype, data.size(), List.copyOf(data));
  }

  public Kind kind() {
    return kind;
  }

  /** What C should call it, if the name is free. */
  public String name() {
    return name;
  }

  public DType dtype() {
    return dtype;
  }

  public int size() {
    return size;
  }

  /** The contents of a table. */
  public List<Long> data() {
    return data;
  }

  public boolean holdsOffsets() {
    return kind == Kind.TABLE && dtype == DType.I32;
  }

  /** Offsets are stored in the narrowest unsigned type that holds them all. */
  public int cellBytes() {
    if (!holdsOffsets()) {
      return dtype.bytes();
    }
    long largest = Collections.max(data);
    return largest <= 0xff ? 1 : largest <= Short.MAX_VALUE ? 2 : 4;
  }

  public long bytes() {
    return (long) size * cellBytes();
  }

  public Cell at(Offset offset) {
    return new Cell(this, offset);
  }

  public Cell at(int offset) {
    return at(Offset.of(offset));
  }
}
