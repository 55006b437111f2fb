package dev.loopless.matexpr.print;

import dev.loopless.matexpr.value.Matrix;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.FloatText;

/** Numbers as Julia writes them. */
public final class Numerals {
  private Numerals() {}

  public static String of(DType dtype, long bits) {
    double number = dtype.decode(bits);
    if (!dtype.isFloat()) {
      return dtype == DType.BOOL ? Boolean.toString(bits != 0) : Long.toString(bits);
    } else if (Double.isFinite(number)) {
      return FloatText.shortest(number, dtype);
    }
    return Double.isNaN(number) ? "NaN" : number > 0 ? "Inf" : "-Inf";
  }

  static String of(Matrix matrix, int at) {
    return of(matrix.dtype(), matrix.cell(at).bits());
  }
}
