package dev.loopless.uir.print;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Scalars;
import dev.loopless.uir.Type;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.IntToLongFunction;

/** Writes values as UIR literals that read back. */
public final class LiteralText {
  /** A long vector is shown this many lanes to each side of the one that matters. */
  private static final int LANES_AROUND = 8;

  private LiteralText() {}

  /** Every NaN is {@code nan}. */
  public static String of(DType dtype, long value) {
    return dtype.text(value).toLowerCase(Locale.ROOT);
  }

  /** A scalar, or a vector as a list. */
  public static String of(Type type, long[] lanes) {
    return excerpt(type, lane -> lanes[lane], 0, lanes.length);
  }

  /** A scalar, or those lanes of a vector that are near one of them. */
  public static String excerpt(Type type, IntToLongFunction lanes, int around) {
    return excerpt(type, lanes, Math.max(0, around - LANES_AROUND), around + LANES_AROUND + 1);
  }

  /** A scalar, or as many of a vector's first lanes as fit on a line. */
  public static String beginning(Type type, IntToLongFunction lanes) {
    return excerpt(type, lanes, 0, 2 * LANES_AROUND);
  }

  private static String excerpt(Type type, IntToLongFunction lanes, int from, int to) {
    StringJoiner text =
        type.isVector()
            ? new StringJoiner(" ", from > 0 ? "[… " : "[", to < type.size() ? " …]" : "]")
            : new StringJoiner("");
    for (int lane = from; lane < Math.min(to, type.count()); lane++) {
      text.add(of(type.dtype(), lanes.applyAsLong(lane)));
    }
    return text.toString();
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
