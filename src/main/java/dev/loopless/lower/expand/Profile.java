package dev.loopless.lower.expand;

import dev.loopless.source.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Charges each scalar operation to the source text that first asked for it. */
public final class Profile {
  private Profile() {}

  public static Map<Span, Long> of(Expansion expansion) {
    Map<Span, Long> operations = new LinkedHashMap<>();
    for (Group group : expansion.groups()) {
      for (Scalar scalar : group.members()) {
        operations.merge(Objects.requireNonNull(scalar.origin), operations(scalar), Long::sum);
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
