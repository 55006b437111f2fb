package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import dev.loopless.matrix.Shape;
import java.util.List;

/** A recipe that is written in {@link Mat}s. */
abstract class MatRecipe implements Recipe {
  private final Problem problem;

  MatRecipe(Problem problem) {
    this.problem = problem;
  }

  /** {@link Recipe#value} of the operands {@code x}. */
  abstract Mat valueOf(List<Mat> x);

  /** {@link Recipe#change} of the result {@code y}, if the operands change by {@code dx}. */
  abstract Mat changeOf(Mat y, List<Mat> x, List<Mat> dx);

  @Override
  public Problem problem() {
    return problem;
  }

  @Override
  public Shape shape(List<Expr> operands) {
    return operands.get(0).shape();
  }

  @Override
  public Expr value(Graph graph, List<Expr> operands, boolean forSpeed) {
    return valueOf(mats(graph, operands, forSpeed)).expr();
  }

  @Override
  public Expr change(Graph graph, Expr result, List<Expr> changes) {
    Mat y = new Mat(graph, result, /* forSpeed= */ false);
    return changeOf(y, y.with(result.operands()), y.with(changes)).expr();
  }

  /**
   * {@code [A E; 0 A]}. The {@link #corner} of a function of it is that function's change along E.
   */
  static Mat doubled(Mat a, Mat corner) {
    return a.beside(corner).onTopOf(a.zeros(a.rows(), a.cols()).beside(a));
  }

  static Mat corner(Mat doubled) {
    return doubled.top(doubled.rows() / 2).colsFrom(doubled.cols() / 2);
  }

  private static List<Mat> mats(Graph graph, List<Expr> exprs, boolean forSpeed) {
    return new Mat(graph, exprs.get(0), forSpeed).with(exprs);
  }

  /** A linear map of the last operand. */
  abstract static class Operator extends MatRecipe implements Recipe.Linear {
    Operator(Problem problem) {
      super(problem);
    }

    abstract Mat transposedOf(List<Mat> x);

    @Override
    public Shape shape(List<Expr> operands) {
      return operands.get(operands.size() - 1).shape();
    }

    @Override
    public Expr transposed(Graph graph, List<Expr> operands) {
      return transposedOf(mats(graph, operands, /* forSpeed= */ false)).expr();
    }
  }
}
