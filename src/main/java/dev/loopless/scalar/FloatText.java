package dev.loopless.scalar;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Prints floats with the fewest digits that read back. The JDK's own digits vary by version. */
public final class FloatText {
  private FloatText() {}

  /**
   * A finite number as Julia prints it, which C, JSON and UIR also read: {@code 0.1}, {@code
   * 100.0}, {@code 1.0e6}, {@code 2.5e-7}. An f32 reads back both directly and by way of a double.
   */
  public static String shortest(double number, DType dtype) {
    String sign = Math.copySign(1, number) < 0 ? "-" : "";
    if (number == 0) {
      return sign + "0.0";
    }
    BigDecimal decimal = fewestDigits(Math.abs(number), dtype);
    int exponent = decimal.precision() - decimal.scale() - 1;
    boolean plain = exponent >= -4 && exponent < 6;
    String digits = (plain ? decimal : decimal.scaleByPowerOfTen(-exponent)).toPlainString();
    return sign + digits + (digits.contains(".") ? "" : ".0") + (plain ? "" : "e" + exponent);
  }

  private static BigDecimal fewestDigits(double number, DType dtype) {
    BigDecimal exact = new BigDecimal(number);
    for (int digits = 1; ; digits++) {
      // Just above a power of two, floats are farther apart, so rounding up may read back first.
      for (RoundingMode mode : new RoundingMode[] {RoundingMode.HALF_EVEN, RoundingMode.UP}) {
        BigDecimal rounded = exact.round(new MathContext(digits, mode));
        String text = rounded.toString();
        double read = Double.parseDouble(text);
        if (dtype == DType.F32
            ? (float) read == number && Float.parseFloat(text) == number
            : read == number) {
          return rounded.stripTrailingZeros();
        }
      }
    }
  }
}
