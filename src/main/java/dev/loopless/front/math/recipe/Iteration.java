package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Outliner;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Loops that run until they have converged. */
final class Iteration {
  private Iteration() {}

  /** The state once it needs no further step, or after so many steps. */
  static List<Mat> run(
      String name,
      int mostSteps,
      List<Mat> start,
      Function<List<Mat>, Mat> needsStep,
      UnaryOperator<List<Mat>> step) {
    Mat any = start.get(0);
    Graph graph = any.graph();
    List<Expr> initial = carried(needsStep.apply(start), any.number(0), start);
    List<Expr> placeholders =
        initial.stream().map(each -> graph.placeholder(name, each.shape(), each.dtype())).toList();
    List<Mat> next = step.apply(state(any, placeholders));
    Mat taken = any.with(placeholders.get(1)).plus(1);
    Mat goesOn = needsStep.apply(next).and(taken.below(any.number(mostSteps)));
    // Recipes that iterate on one matrix share their loop, if it is attributed to one place.
    graph.at(initial.get(0).origin());
    return state(
        any, Outliner.loop(graph, name, placeholders, initial, carried(goesOn, taken, next)));
  }

  private static List<Expr> carried(Mat goesOn, Mat taken, List<Mat> state) {
    return Stream.concat(Stream.of(goesOn, taken), state.stream()).map(Mat::expr).toList();
  }

  private static List<Mat> state(Mat any, List<Expr> carried) {
    return any.with(carried.subList(2, carried.size()));
  }
}
