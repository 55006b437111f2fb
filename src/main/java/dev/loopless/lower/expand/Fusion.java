package dev.loopless.lower.expand;

import dev.loopless.source.DiagnosticException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/**
 * Drops the scalars that no output needs, and merges each free sum into the one free sum that adds
 * it, so that its products can become fused multiply-adds there.
 */
final class Fusion {
  private Fusion() {}

  /**
   * The computed scalars that remain, in order.
   *
   * @throws DiagnosticException if an output needs a refused value
   */
  static List<Scalar> needed(List<Scalar> scalars, List<List<Scalar>> outputs) {
    int[] uses = new int[scalars.size()];
    for (List<Scalar> cells : outputs) {
      for (Scalar cell : cells) {
        uses[cell.unsigned().id()]++;
      }
    }
    for (int id = scalars.size() - 1; id >= 0; id--) {
      if (uses[id] > 0) {
        Formula formula = scalars.get(id).formula();
        if (formula instanceof Formula.Refusal refusal) {
          throw new DiagnosticException(refusal.reason());
        }
        for (Scalar operand : formula.operands()) {
          uses[operand.unsigned().id()]++;
        }
      }
    }
    List<Scalar> needed = new ArrayList<>();
    for (int id = scalars.size() - 1; id >= 0; id--) {
      Scalar scalar = scalars.get(id);
      if (uses[id] > 0 && scalar.isComputed()) {
        if (!scalar.asWritten && scalar.formula() instanceof Formula.Sum sum) {
          scalar.formula = new Formula.Sum(flatten(sum.terms(), uses));
        }
        needed.add(scalar);
      }
    }
    Collections.reverse(needed);
    return needed;
  }

  private static List<Term> flatten(List<Term> terms, int[] uses) {
    List<Term> flat = new ArrayList<>(terms.size());
    Deque<Term> pending = new ArrayDeque<>(terms);
    while (!pending.isEmpty()) {
      Term term = pending.removeFirst();
      Scalar part = term.loneFactor();
      if (term.isProduct()
          || part.asWritten
          || uses[part.id()] != 1
          || !(part.formula() instanceof Formula.Sum inner)) {
        flat.add(term);
        continue;
      }
      uses[part.id()] = 0;
      for (int k = inner.terms().size() - 1; k >= 0; k--) {
        Term nested = inner.terms().get(k);
        pending.addFirst(
            new Term(
                term.role() * 0x9E3779B97F4A7C15L + nested.role(),
                term.negative() != nested.negative(),
                nested.left(),
                nested.right()));
      }
    }
    return flat;
  }
}
