package dev.loopless.lower.partition;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.Term;
import dev.loopless.source.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Charges each scalar operation to the source text that first asked for it. */
public final class Profile {
  private Profile() {}

  public static Map<Span, Long> of(Partition partition) {
    Map<Span, Long> operations = new LinkedHashMap<>();
    for (Group group : partition.groups()) {
      for (Scalar scalar : group.members()) {
        operations.merge(scalar.origin(), operations(scalar), Long::sum);
      }
    }
    return operations;
  }

  private static long operations(Scalar scalar) {
    if (scalar.formula() instanceof Formula.Sum sum) {
      List<Term> terms = sum.terms();
      return terms.size() - 1 + terms.stream().filter(Term::isProduct).count();
    }
    return scalar.formula() instanceof Formula.Apply ? 1 : 0;
  }
}
