package dev.loopless.matrix;

/**
 * One method for each operation. A visitor does not recurse: passes walk {@link Expr#reachable}.
 */
public interface Visitor<R> {
  R input(Expr expr, Op.Input op);

  R constant(Expr expr, Op.Constant op);

  R variable(Expr expr, Op.Variable op);

  R jacobian(Expr expr, Op.Jacobian op);

  R directions(Expr expr, Op.Directions op);

  R refusal(Expr expr, Op.Refusal op);

  R byRecipe(Expr expr, Op.ByRecipe op);

  R implicit(Expr expr, Op.Implicit op);

  R gather(Expr expr, Op.Gather op);

  R transpose(Expr expr, Op.Transpose op);

  R elementwise(Expr expr, Op.Elementwise op);

  R cast(Expr expr, Op.Cast op);

  R lookup(Expr expr, Op.Lookup op);

  R product(Expr expr, Op.Product op);

  R sum(Expr expr, Op.Sum op);

  R norm(Expr expr, Op.Norm op);

  R solve(Expr expr, Op.Solve op);

  R determinant(Expr expr, Op.Determinant op);

  R cofactors(Expr expr, Op.Cofactors op);

  R choleskyFactor(Expr expr, Op.CholeskyFactor op);

  R positiveDefinite(Expr expr, Op.PositiveDefinite op);

  R call(Expr expr, Op.Call op);
}
