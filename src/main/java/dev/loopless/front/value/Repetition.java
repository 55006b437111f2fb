package dev.loopless.front.value;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Outliner;
import dev.loopless.source.Span;
import java.util.List;
import java.util.function.UnaryOperator;

/** Builds loops that run at run time, and calls that stay calls, over matrices. */
public final class Repetition {
  private Repetition() {}

  /**
   * The last state of a loop. The body may use any other matrix of the algebra.
   *
   * @param initial the first state, starting with the Bool that says whether the loop goes on
   * @param turn the next state, with the same shapes and dtypes
   */
  public static List<Matrix> loop(
      Algebra algebra, String name, List<Matrix> initial, UnaryOperator<List<Matrix>> turn) {
    Span place = algebra.steps().place();
    List<Matrix> state =
        initial.stream().map(first -> placeholder(algebra, "state", first)).toList();
    List<Matrix> next = turn.apply(state);
    return loop(algebra.at(place), name, state, initial, next);
  }

  /** An unknown with the shape and dtype of a matrix, to build a body on. */
  public static Matrix placeholder(Algebra algebra, String name, Matrix like) {
    Graph graph = algebra.graph().at(algebra.steps().place());
    return Matrix.of(algebra.learned(graph.placeholder(name, like.shape(), like.dtype())))
        .shared(like.aliasing());
  }

  /**
   * The last state of a loop whose turn has been built on {@linkplain #placeholder placeholders}.
   */
  public static List<Matrix> loop(
      Algebra algebra, String name, List<Matrix> state, List<Matrix> initial, List<Matrix> next) {
    return learned(
        algebra,
        Outliner.loop(
            algebra.graph().at(algebra.steps().place()),
            name,
            exprs(algebra, state),
            exprs(algebra, initial),
            exprs(algebra, next)));
  }

  /** The results of a function that has been built on {@linkplain #placeholder placeholders}. */
  public static List<Matrix> call(
      Algebra algebra,
      String name,
      List<Matrix> parameters,
      List<Matrix> arguments,
      List<Matrix> results) {
    return learned(
        algebra,
        Outliner.function(
            algebra.graph().at(algebra.steps().place()),
            name,
            exprs(algebra, parameters),
            exprs(algebra, arguments),
            exprs(algebra, results)));
  }

  private static List<Expr> exprs(Algebra algebra, List<Matrix> matrices) {
    return matrices.stream().map(algebra::expr).toList();
  }

  private static List<Matrix> learned(Algebra algebra, List<Expr> results) {
    return results.stream().map(result -> Matrix.of(algebra.learned(result))).toList();
  }
}
