package dev.loopless.structure;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Simplifies a differentiated kernel and proves the structure of its results. */
public final class MatrixSimplifier {
  /**
   * A simplified kernel, and how it came about.
   *
   * @param fired how often each rule applied, in the order of {@link MatrixRule}
   */
  public record Result(
      Kernel kernel, Map<MatrixRule, Integer> fired, List<Association> associations) {}

  private MatrixSimplifier() {}

  public static Result simplify(Kernel kernel) {
    Facts facts = Facts.about(kernel.graph());
    Map<MatrixRule, Integer> counts = new EnumMap<>(MatrixRule.class);
    Consumer<MatrixRule> fired = rule -> counts.merge(rule, 1, Integer::sum);
    List<Expr> local = new LocalRules(facts, fired).apply(kernel.results());
    ProductOrder order = new ProductOrder(facts, fired);
    List<Expr> ordered = order.apply(local);
    List<Expr> results = new Triangles(facts, fired).apply(ordered);
    List<Kernel.Port> outputs = new ArrayList<>();
    for (int i = 0; i < kernel.outputs().size(); i++) {
      outputs.add(kernel.outputs().get(i).with(results.get(i), facts.structure(results.get(i))));
    }
    return new Result(
        kernel.withResults(results).withOutputs(List.copyOf(outputs)),
        Collections.unmodifiableMap(counts),
        order.associations());
  }
}
