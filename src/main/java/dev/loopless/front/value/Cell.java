package dev.loopless.front.value;

import dev.loopless.matrix.Expr;
import dev.loopless.scalar.DType;

/** Where one entry of a {@link Matrix} comes from. */
public sealed interface Cell {

  /** A structural zero. */
  enum Structural implements Cell {
    ZERO
  }

  /**
   * A number of the source, held as {@link DType} describes. A float keeps all the digits of an f64
   * even in an f32 program, until it meets a value of run time.
   */
  record Constant(long bits) implements Cell {}

  /** An f32 that a kernel has computed. Arithmetic on it rounds as it would at run time. */
  record Single(long bits) implements Cell {}

  /** Euler's number by its name, whose powers are exponentials. */
  record Euler() implements Cell {
    @Override
    public long bits() {
      return DType.F64.encode(Math.E);
    }
  }

  /** An entry of an expression. */
  record Entry(Expr source, int index) implements Cell {}

  /** The bits of a cell that is not an {@link Entry}. */
  default long bits() {
    return 0;
  }
}
