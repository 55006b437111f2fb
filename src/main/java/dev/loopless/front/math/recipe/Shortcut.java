package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Outliner;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Results by a quick method that is not always accurate.
 *
 * @param holds whether they are accurate this time. It must be false for input that is not finite
 */
record Shortcut(Mat holds, List<Mat> results) {
  /** With one more condition. */
  Shortcut provided(Mat condition) {
    return new Shortcut(holds.and(condition), results);
  }

  /**
   * The results if they hold, and otherwise those of a careful method. That is the body of a loop
   * which runs once or not at all, so it costs one branch on every target.
   *
   * @param careful makes the results from stand-ins for the operands, and from nothing else
   */
  List<Mat> orElse(String name, List<Mat> operands, UnaryOperator<List<Mat>> careful) {
    // Recipes that take one shortcut share its loop, if that is attributed to one place.
    Graph graph = holds.graph().at(holds.expr().origin());
    List<Mat> given = new ArrayList<>(List.of(holds.not()));
    given.addAll(results);
    int carried = given.size();
    given.addAll(operands);
    List<Expr> placeholders =
        given.stream()
            .map(each -> graph.placeholder(name, each.expr().shape(), each.expr().dtype()))
            .toList();
    List<Mat> standIns = new ArrayList<>();
    for (Mat operand : operands) {
      Expr placeholder = placeholders.get(carried + standIns.size());
      standIns.add(new Mat(graph, placeholder, /* forSpeed= */ false).only(operand::has));
    }
    List<Expr> next = new ArrayList<>(List.of(graph.scalar(DType.BOOL, 0)));
    careful.apply(standIns).forEach(result -> next.add(result.expr()));
    List<Expr> initial = given.stream().map(Mat::expr).toList();
    graph.at(holds.expr().origin());
    return holds.with(
        Outliner.fallback(graph, name, placeholders, initial, next).subList(1, carried));
  }
}
