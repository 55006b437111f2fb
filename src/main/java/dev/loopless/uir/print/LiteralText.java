package dev.loopless.uir.print;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Scalars;
import dev.loopless.uir.Type;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Writes values as UIR literals that read back. */
public final class LiteralText {
  private LiteralText() {}

  /** Every NaN is {@code nan}. */
  public static String of(DType dtype, long value) {
    return dtype.text(value).toLowerCase(Locale.ROOT);
  }

  /** A scalar, or a vector as a list. */
  public static String of(Type type, long[] lanes) {
    String items =
        LongStream.of(lanes)
            .mapToObj(lane -> of(type.dtype(), lane))
            .collect(Collectors.joining(" "));
    return type.isVector() ? "[" + items + "]" : items;
  }

  /** Whether the value is a NaN with a sign or payload that {@code nan} does not have. */
  static boolean needsBits(DType dtype, long value) {
    return Double.isNaN(dtype.decode(value)) && value != dtype.encode(Double.NaN);
  }

  static String bits(DType dtype, long value) {
    return "0x"
        + (dtype == DType.F32
            ? Integer.toHexString((int) Scalars.bitcast(dtype, DType.I32, value))
            : Long.toHexString(value));
  }
}
