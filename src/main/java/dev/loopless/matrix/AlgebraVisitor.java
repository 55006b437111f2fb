package dev.loopless.matrix;

/**
 * A visitor for a pass that reasons through arithmetic and rearrangement, and may take any other
 * node as an unknown matrix. A new kind of node stops the build at each such pass, unless it is
 * declared opaque here, once for all of them.
 */
public interface AlgebraVisitor<R> extends Visitor<R> {
  /** The answer that is right whatever the node computes. */
  R opaque(Expr expr);

  @Override
  default R input(Expr expr, Op.Input op) {
    return opaque(expr);
  }

  @Override
  default R constant(Expr expr, Op.Constant op) {
    return opaque(expr);
  }

  @Override
  default R variable(Expr expr, Op.Variable op) {
    return opaque(expr);
  }

  @Override
  default R jacobian(Expr expr, Op.Jacobian op) {
    return opaque(expr);
  }

  @Override
  default R refusal(Expr expr, Op.Refusal op) {
    return opaque(expr);
  }

  @Override
  default R lookup(Expr expr, Op.Lookup op) {
    return opaque(expr);
  }

  @Override
  default R byRecipe(Expr expr, Op.ByRecipe op) {
    return opaque(expr);
  }

  @Override
  default R implicit(Expr expr, Op.Implicit op) {
    return opaque(expr);
  }

  @Override
  default R sum(Expr expr, Op.Sum op) {
    return opaque(expr);
  }

  @Override
  default R norm(Expr expr, Op.Norm op) {
    return opaque(expr);
  }

  @Override
  default R solve(Expr expr, Op.Solve op) {
    return opaque(expr);
  }

  @Override
  default R determinant(Expr expr, Op.Determinant op) {
    return opaque(expr);
  }

  @Override
  default R cofactors(Expr expr, Op.Cofactors op) {
    return opaque(expr);
  }

  @Override
  default R choleskyFactor(Expr expr, Op.CholeskyFactor op) {
    return opaque(expr);
  }

  @Override
  default R positiveDefinite(Expr expr, Op.PositiveDefinite op) {
    return opaque(expr);
  }

  @Override
  default R call(Expr expr, Op.Call op) {
    return opaque(expr);
  }
}
