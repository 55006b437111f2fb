package dev.loopless.uir;

import dev.loopless.scalar.DType;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/**
 * What a node yields.
 *
 * @param size the number of lanes or memory cells; 0 for a scalar
 */
public record Type(Kind kind, DType dtype, int size) {
  /** The type of {@code assert} and {@code store}. */
  public static final Type VOID = new Type(Kind.VOID, DType.BOOL, 0);

  /** The type of a lane's index, and of a view's offset. */
  public static final Type OFFSET = new Type(Kind.VALUE, DType.I32, 0);

  /** Most nodes have one of these types, so they are shared. */
  private static final Map<DType, Type> SCALARS = new EnumMap<>(DType.class);

  static {
    for (DType dtype : DType.values()) {
      SCALARS.put(dtype, new Type(Kind.VALUE, dtype, 0));
    }
  }

  /** Only values take part in arithmetic. Memory is a version or a view of one. */
  public enum Kind {
    VALUE,
    MEMORY,
    VOID
  }

  public static Type value(DType dtype, int size) {
    return size == 0
        ? Objects.requireNonNull(SCALARS.get(dtype))
        : new Type(Kind.VALUE, dtype, size);
  }

  public static Type memory(DType dtype, int size) {
    return new Type(Kind.MEMORY, dtype, size);
  }

  public boolean isVector() {
    return size > 0;
  }

  /** How many numbers it holds: 1 for a scalar. */
  public int count() {
    return Math.max(1, size);
  }

  public long bytes() {
    return (long) count() * dtype.bytes();
  }

  /** For example {@code i32}, {@code f32[4]}, {@code memory f32[4]} or {@code void}. */
  @Override
  public String toString() {
    String shaped = isVector() ? dtype + "[" + size + "]" : dtype.toString();
    return switch (kind) {
      case VALUE -> shaped;
      case MEMORY -> "memory " + shaped;
      case VOID -> "void";
    };
  }

  // Written out because a record's own methods are slow to link and hash enums by identity.
  @Override
  public boolean equals(Object other) {
    return other instanceof Type that
        && kind == that.kind
        && dtype == that.dtype
        && size == that.size;
  }

  @Override
  public int hashCode() {
    return size * 31 + dtype.bits();
  }
}
