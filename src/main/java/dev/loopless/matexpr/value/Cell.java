package dev.loopless.matexpr.value;

import dev.loopless.matrix.Expr;

/** Where one entry of a {@link Matrix} comes from. */
public sealed interface Cell {

  /** A structural zero. */
  enum Structural implements Cell {
    ZERO
  }

  /** A number, held as {@link DType} describes. */
  record Constant(long bits) implements Cell {}

  /** An entry of an expression. */
  record Entry(Expr source, int index) implements Cell {}

  /** The bits of a cell that is not an {@link Entry}. */
  default long bits() {
    return 0;
  }
}
