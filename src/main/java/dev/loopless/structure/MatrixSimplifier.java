package dev.loopless.structure;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Simplifies a differentiated kernel and proves the structure of its results. */
public final class MatrixSimplifier {
  /**
   * A simplified kernel, and how it came about.
   *
   * @param fired how often each rule applied, in the order of {@link MatrixRule}
   */
  public record Result(
      Kernel kernel, Map<MatrixRule, Integer> fired, List<Association> associations) {}

  private final Map<MatrixRule, Integer> counts = new EnumMap<>(MatrixRule.class);

  private final List<Association> associations = new ArrayList<>();
  private final Specializer specializer = new Specializer(this::rewrite, this::count);

  private MatrixSimplifier() {}

  public static Result simplify(Kernel kernel) {
    MatrixSimplifier simplifier = new MatrixSimplifier();
    Kernel simplified = simplifier.rewrite(kernel);
    return new Result(
        simplified.withResults(new LoopPruner().apply(kernel.graph(), simplified.results())),
        Collections.unmodifiableMap(simplifier.counts),
        List.copyOf(simplifier.associations));
  }

  /** Rewrites a kernel, or the body of one of its subroutines. */
  private Kernel rewrite(Kernel kernel) {
    Facts facts = Facts.about(kernel.graph());
    List<Expr> local = new LocalRules(facts, this::count, specializer).apply(kernel.results());
    ProductOrder order = new ProductOrder(facts, this::count);
    List<Expr> ordered = order.apply(local);
    associations.addAll(order.associations());
    List<Expr> results = new Triangles(facts, this::count).apply(ordered);

    List<Kernel.Port> outputs = new ArrayList<>();
    for (int i = 0; i < kernel.outputs().size(); i++) {
      outputs.add(kernel.outputs().get(i).with(results.get(i), facts.structure(results.get(i))));
    }
    return kernel.withResults(results).withOutputs(List.copyOf(outputs));
  }

  private void count(MatrixRule rule) {
    counts.merge(rule, 1, Integer::sum);
  }
}
