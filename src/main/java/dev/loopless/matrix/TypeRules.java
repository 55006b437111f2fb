package dev.loopless.matrix;

import dev.loopless.scalar.Absence;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * The type of each operation, from its operands alone. Front ends check their users' shapes first,
 * so a mismatch here is a bug of ours.
 *
 * @param graph refuses a shape past the limit, before a pattern of that size is made
 */
record TypeRules(Graph graph) implements Visitor<Type> {
  @Override
  public Type input(Expr expr, Op.Input op) {
    Shape shape = graph.shape(op.shape().rows(), op.shape().cols());
    return new Type(op.dtype(), Pattern.of(shape, op.structure()));
  }

  @Override
  public Type constant(Expr expr, Op.Constant op) {
    return new Type(op.values().dtype(), op.pattern());
  }

  @Override
  public Type variable(Expr expr, Op.Variable op) {
    return like(expr, Pattern.dense(first(expr).shape()));
  }

  @Override
  public Type jacobian(Expr expr, Op.Jacobian op) {
    Shape shape = graph.shape(first(expr).shape().size(), op.directions().size());
    return new Type(expr.operand(0).dtype(), Pattern.dense(shape));
  }

  @Override
  public Type directions(Expr expr, Op.Directions op) {
    return like(expr, first(expr));
  }

  @Override
  public Type refusal(Expr expr, Op.Refusal op) {
    return new Type(op.dtype(), Pattern.dense(Shape.SCALAR));
  }

  @Override
  public Type byRecipe(Expr expr, Op.ByRecipe op) {
    Shape shape = op.recipe().shape(expr.operands());
    return like(expr, Pattern.dense(graph.shape(shape.rows(), shape.cols())));
  }

  @Override
  public Type implicit(Expr expr, Op.Implicit op) {
    return like(expr, first(expr));
  }

  @Override
  public Type gather(Expr expr, Op.Gather op) {
    Picks picks = op.picks();
    IntPredicate present =
        at ->
            picks.operand(at) != Picks.ZERO
                && expr.operand(picks.operand(at)).pattern().has(picks.entry(at));
    return like(expr, Pattern.of(op.shape(), present));
  }

  @Override
  public Type transpose(Expr expr, Op.Transpose op) {
    return like(expr, first(expr).transposed());
  }

  @Override
  public Type elementwise(Expr expr, Op.Elementwise op) {
    List<Expr> operands = expr.operands();
    int conditions = op.op() == ScalarOp.WHERE ? 1 : 0;
    DType dtype = shared(operands.subList(conditions, operands.size()));
    require(conditions == 0 || operands.get(0).dtype() == DType.BOOL, operands);
    require(op.op().accepts(dtype) && op.op().arity() == operands.size(), operands);
    Shape shape = broadcast(operands);
    IntPredicate present = at -> op.absence(operands, shape, at) != Absence.ABSENT;
    return new Type(op.op().result(dtype), Pattern.of(shape, present));
  }

  @Override
  public Type cast(Expr expr, Op.Cast op) {
    return new Type(op.dtype(), first(expr));
  }

  @Override
  public Type lookup(Expr expr, Op.Lookup op) {
    require(expr.operand(0).dtype() == DType.I64, expr.operands());
    return new Type(op.table().dtype(), Pattern.dense(first(expr).shape()));
  }

  @Override
  public Type product(Expr expr, Op.Product op) {
    checkChain(expr.operands());
    return like(expr, expr.operands().stream().map(Expr::pattern).reduce(Pattern::times).get());
  }

  @Override
  public Type sum(Expr expr, Op.Sum op) {
    return like(expr, Pattern.of(Shape.SCALAR, at -> !first(expr).isEmpty()));
  }

  @Override
  public Type norm(Expr expr, Op.Norm op) {
    return like(expr, Pattern.of(Shape.SCALAR, at -> !first(expr).isEmpty()));
  }

  /** A Cholesky solve stays dense: a failed factorization turns every entry into NaN. */
  @Override
  public Type solve(Expr expr, Op.Solve op) {
    Shape shape = checkChain(expr.operands());
    return op.method() == Op.Method.LU
        ? like(expr, first(expr).inverse().times(expr.operand(1).pattern()))
        : like(expr, Pattern.dense(shape));
  }

  @Override
  public Type determinant(Expr expr, Op.Determinant op) {
    return like(expr, Pattern.dense(Shape.SCALAR));
  }

  @Override
  public Type cofactors(Expr expr, Op.Cofactors op) {
    return like(expr, first(expr).inverse().transposed());
  }

  @Override
  public Type choleskyFactor(Expr expr, Op.CholeskyFactor op) {
    Pattern coupled = first(expr).inverse();
    Shape shape = coupled.shape();
    return like(expr, Pattern.of(shape, at -> shape.row(at) >= shape.col(at) && coupled.has(at)));
  }

  @Override
  public Type positiveDefinite(Expr expr, Op.PositiveDefinite op) {
    return new Type(DType.BOOL, Pattern.dense(Shape.SCALAR));
  }

  /** A loop may take no turn, and then gives what it was given. */
  @Override
  public Type call(Expr expr, Op.Call op) {
    Expr result = op.callee().body().outputs().get(op.result()).value();
    if (!op.callee().isLoop()) {
      return new Type(result.dtype(), result.pattern());
    }
    Expr initial = expr.operand(op.result());
    require(initial.shape().equals(result.shape()), List.of(initial, result));
    return new Type(
        shared(List.of(initial, result)),
        Pattern.of(result.shape(), at -> initial.pattern().has(at) || result.pattern().has(at)));
  }

  private static Pattern first(Expr expr) {
    return expr.operand(0).pattern();
  }

  /** A result with the dtype of its operands. */
  private static Type like(Expr expr, Pattern pattern) {
    return new Type(shared(expr.operands()), pattern);
  }

  private static DType shared(List<Expr> operands) {
    DType dtype = operands.get(0).dtype();
    operands.forEach(operand -> require(operand.dtype() == dtype, operands));
    return dtype;
  }

  /** The shape of a product of factors that must fit together. */
  private Shape checkChain(List<Expr> factors) {
    for (int i = 1; i < factors.size(); i++) {
      require(factors.get(i - 1).shape().cols() == factors.get(i).shape().rows(), factors);
    }
    return graph.shape(
        factors.get(0).shape().rows(), factors.get(factors.size() - 1).shape().cols());
  }

  private Shape broadcast(List<Expr> operands) {
    int rows = 1;
    int cols = 1;
    for (Expr operand : operands) {
      Shape shape = operand.shape();
      require(rows == 1 || shape.rows() == 1 || shape.rows() == rows, operands);
      require(cols == 1 || shape.cols() == 1 || shape.cols() == cols, operands);
      rows = rows == 1 ? shape.rows() : rows;
      cols = cols == 1 ? shape.cols() : cols;
    }
    return graph.shape(rows, cols);
  }

  private static void require(boolean condition, List<Expr> operands) {
    if (!condition) {
      throw new IllegalArgumentException("ill-typed operands " + operands);
    }
  }
}
