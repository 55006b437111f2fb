package dev.loopless.lang.matexpr.print;

import dev.loopless.front.value.Matrix;
import dev.loopless.scalar.DType;

/** The entries of a matrix as Julia writes them. */
final class Numerals {
  private Numerals() {}

  /** A constant that f32 cannot hold is shown as the f64 that it still is. */
  static String of(Matrix matrix, int at) {
    long bits = matrix.cell(at).bits();
    DType dtype = matrix.dtype();
    if (dtype != DType.F32) {
      return dtype.text(bits);
    }
    double number = dtype.decode(bits);
    return dtype.loses(number) ? DType.F64.text(bits) : dtype.text(dtype.encode(number));
  }
}
