package dev.loopless.matexpr.print;

import dev.loopless.matexpr.value.Matrix;

/** The entries of a matrix as Julia writes them. */
final class Numerals {
  private Numerals() {}

  static String of(Matrix matrix, int at) {
    return matrix.dtype().text(matrix.cell(at).bits());
  }
}
