package dev.loopless.matrix;

import java.util.Locale;

/** A promise about a matrix's values, declared for an input or proved for a result. */
public enum Structure {
  DENSE,
  SYMMETRIC,
  DIAGONAL,
  ZERO,
  IDENTITY,
  LOWER_TRIANGULAR,
  UPPER_TRIANGULAR;

  /** Whether the structure makes an entry a structural zero. */
  public boolean isZero(int row, int col) {
    return switch (this) {
      case DENSE, SYMMETRIC -> false;
      case DIAGONAL, IDENTITY -> row != col;
      case ZERO -> true;
      case LOWER_TRIANGULAR -> row < col;
      case UPPER_TRIANGULAR -> row > col;
    };
  }

  /** In words, as in "lower triangular". */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
