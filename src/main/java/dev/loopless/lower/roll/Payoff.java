package dev.loopless.lower.roll;

import dev.loopless.matrix.AlgebraVisitor;
import dev.loopless.matrix.Cost;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;

/**
 * Says which loops compute a matrix, if they take less code than unrolling it does.
 *
 * @param fewest the entries of elementwise work from which a loop pays
 */
record Payoff(Needs needs, int fewest) implements AlgebraVisitor<Payoff.Loops> {
  /** The loops that compute a matrix. */
  enum Loops {
    NONE,
    /** Entry by entry: products and elementwise work. */
    ENTRIES,
    SUM,
    NORM,
    SOLVE,
    DETERMINANT,
    CHOLESKY_FACTOR,
    POSITIVE_DEFINITE;

    private Loops when(boolean pays) {
      return pays ? this : NONE;
    }
  }

  boolean hasLoops(Expr expr) {
    return expr.accept(this) != Loops.NONE;
  }

  @Override
  public Loops opaque(Expr expr) {
    return Loops.NONE;
  }

  @Override
  public Loops directions(Expr expr, Op.Directions op) {
    return Loops.NONE;
  }

  @Override
  public Loops gather(Expr expr, Op.Gather op) {
    return Loops.NONE;
  }

  @Override
  public Loops transpose(Expr expr, Op.Transpose op) {
    return Loops.NONE;
  }

  @Override
  public Loops elementwise(Expr expr, Op.Elementwise op) {
    return Loops.ENTRIES.when(needs.of(expr).cardinality() >= fewest);
  }

  @Override
  public Loops cast(Expr expr, Op.Cast op) {
    return Loops.ENTRIES.when(needs.of(expr).cardinality() >= fewest);
  }

  @Override
  public Loops product(Expr expr, Op.Product op) {
    if (!expr.isProductOfTwo() || !expr.dtype().isFloat()) {
      return Loops.NONE;
    }
    long terms = expr.operand(0).pattern().multiplications(expr.operand(1).pattern());
    int entries = needs.of(expr).cardinality();
    return Loops.ENTRIES.when(
        entries >= fewest || terms * entries >= 2L * fewest * expr.pattern().count());
  }

  @Override
  public Loops sum(Expr expr, Op.Sum op) {
    return Loops.SUM.when(expr.dtype().isFloat() && expr.operand(0).pattern().count() >= fewest);
  }

  @Override
  public Loops norm(Expr expr, Op.Norm op) {
    return Loops.NORM.when(expr.operand(0).pattern().count() >= fewest);
  }

  @Override
  public Loops solve(Expr expr, Op.Solve op) {
    Pattern matrix = expr.operand(0).pattern();
    return Loops.SOLVE.when(
        matrix.shape().rows() > 1
            && Cost.of(expr) >= 6L * fewest
            && (Systems.suit(matrix)
                || (op.method() == Op.Method.LU && Systems.isFullTriangle(matrix))));
  }

  @Override
  public Loops determinant(Expr expr, Op.Determinant op) {
    return Loops.DETERMINANT.when(factorizes(expr));
  }

  @Override
  public Loops choleskyFactor(Expr expr, Op.CholeskyFactor op) {
    return Loops.CHOLESKY_FACTOR.when(factorizes(expr));
  }

  @Override
  public Loops positiveDefinite(Expr expr, Op.PositiveDefinite op) {
    return Loops.POSITIVE_DEFINITE.when(factorizes(expr));
  }

  private boolean factorizes(Expr expr) {
    return Cost.of(expr) >= 4L * fewest && Systems.suit(expr.operand(0).pattern());
  }
}
