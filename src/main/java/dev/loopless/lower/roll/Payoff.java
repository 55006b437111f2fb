package dev.loopless.lower.roll;

import dev.loopless.matrix.Expr;

/** Says which matrices of a function get loops. The rest are unrolled. */
sealed interface Payoff permits SizePayoff, SpeedPayoff {
  /** The loops that compute a matrix. */
  enum Loops {
    NONE,
    /** Entry by entry: products and elementwise work. */
    ENTRIES,
    /** The same in register blocks. */
    BLOCKS,
    SUM,
    NORM,
    SOLVE,
    DETERMINANT,
    CHOLESKY_FACTOR,
    POSITIVE_DEFINITE;

    Loops when(boolean pays) {
      return pays ? this : NONE;
    }
  }

  Needs needs();

  Loops loops(Expr matrix);

  /** The same judgement of another function. */
  Payoff of(Needs body);

  /** The order of the matrices, and the work that is worth a function of its own. */
  Repeats repeats();

  /** Whether the loops of elementwise work can compute an operand as they go. */
  boolean mayFuse(Expr user, int operand);

  default boolean hasLoops(Expr matrix) {
    return loops(matrix) != Loops.NONE;
  }
}
