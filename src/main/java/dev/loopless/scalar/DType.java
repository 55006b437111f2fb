package dev.loopless.scalar;

import java.util.Locale;

/**
 * A scalar type, and how its values are held in a {@code long}: a boolean as 0 or 1, an integer
 * sign-extended, and a float of either size as the bits of the double that equals it.
 */
public enum DType {
  BOOL(8),
  I32(32),
  I64(64),
  F32(32),
  F64(64);

  private final int bits;

  DType(int bits) {
    this.bits = bits;
  }

  /** The size in memory. */
  public int bits() {
    return bits;
  }

  public int bytes() {
    return bits / Byte.SIZE;
  }

  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  public boolean isInteger() {
    return this == I32 || this == I64;
  }

  /** The integer type that holds the bits of a number of this type. */
  public DType sameSizeInteger() {
    return bits == 64 ? I64 : I32;
  }

  /** The value of this type nearest to a number: floats round and integers truncate. */
  public long encode(double number) {
    return switch (this) {
      case BOOL -> number != 0 ? 1 : 0;
      case I32 -> (int) number;
      case I64 -> (long) number;
      case F32 -> Double.doubleToRawLongBits((float) number);
      case F64 -> Double.doubleToRawLongBits(number);
    };
  }

  /** The number that a value of this type stands for; a large {@code i64} is rounded. */
  public double decode(long value) {
    return isFloat() ? Double.longBitsToDouble(value) : (double) value;
  }

  /** The gap from a number to the next larger in magnitude, for a float type. */
  public double ulp(double number) {
    return this == F32 ? Math.ulp((float) number) : Math.ulp(number);
  }

  /** Whether rounding to this float type turns a number into 0 or infinity. */
  public boolean loses(double number) {
    double rounded = decode(encode(number));
    return rounded != number && (rounded == 0 || Double.isInfinite(rounded));
  }

  /** Whether two values have the same bits, taking any NaN for any other. */
  public boolean sameBits(long a, long b) {
    return a == b || (Double.isNaN(decode(a)) && Double.isNaN(decode(b)));
  }

  /** A value of this type as Julia writes it, with every digit needed to read it back. */
  public String text(long value) {
    if (!isFloat()) {
      return this == BOOL ? Boolean.toString(value != 0) : Long.toString(value);
    }
    double number = decode(value);
    if (Double.isFinite(number)) {
      return FloatText.shortest(number, this);
    }
    return Double.isNaN(number) ? "NaN" : number > 0 ? "Inf" : "-Inf";
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
