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
record SizePayoff(@Override Needs needs, int fewest)
    implements Payoff, AlgebraVisitor<Payoff.Loops> {
  @Override
  public Loops loops(Expr matrix) {
    return matrix.accept(this);
  }

  @Override
  public Payoff of(Needs body) {
    return new SizePayoff(body, fewest);
  }

  @Override
  public Repeats repeats() {
    return Repeats.in(needs, this);
  }

  @Override
  public boolean mayFuse(Expr user, int operand) {
    return true;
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
