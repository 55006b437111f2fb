package dev.loopless.lower.partition;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.Site;
import dev.loopless.lower.formula.Term;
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
final class SumMerging {
  private SumMerging() {}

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
        if (!scalar.isAsWritten() && scalar.formula() instanceof Formula.Sum sum) {
          List<Term> terms = flatten(scalar, sum.terms(), uses);
          scalar.rewrite(
              new Formula.Sum(
                  scalar.site().pass() == Site.NO_PASS ? terms : aligned(scalar, terms)));
        }
        needed.add(scalar);
      }
    }
    Collections.reverse(needed);
    return needed;
  }

  private static List<Term> flatten(Scalar outer, List<Term> terms, int[] uses) {
    List<Term> flat = new ArrayList<>(terms.size());
    Deque<Term> pending = new ArrayDeque<>(terms);
    while (!pending.isEmpty()) {
      Term term = pending.removeFirst();
      Scalar part = term.loneFactor();
      if (term.isProduct()
          || part.isAsWritten()
          || !(part.formula() instanceof Formula.Sum inner)
          || !pays(outer, part, inner, uses[part.id()])) {
        flat.add(term);
        continue;
      }
      if (--uses[part.id()] > 0) {
        inner.operands().forEach(operand -> uses[operand.id()]++);
      }
      for (int k = inner.terms().size() - 1; k >= 0; k--) {
        Term nested = inner.terms().get(k);
        pending.addFirst(
            new Term(
                Term.role(term.role(), nested.role()),
                term.negative() != nested.negative(),
                nested.left(),
                nested.right()));
      }
    }
    return flat;
  }

  /**
   * A row of tangents takes in no arithmetic on slopes, which differs from lane to lane. It does
   * take in a shared product of tangents, since a multiply-add costs no more than the addition.
   */
  private static boolean pays(Scalar outer, Scalar part, Formula.Sum inner, int uses) {
    if (outer.site().pass() == Site.NO_PASS) {
      return uses == 1;
    }
    return part.site().afterDirections() && (uses == 1 || inner.isOneProduct());
  }

  /**
   * Gives the terms of a tangent the roles that line them up with those of the other directions:
   * one for each slope and the row that it multiplies.
   */
  private static List<Term> aligned(Scalar tangent, List<Term> terms) {
    List<Term> aligned = new ArrayList<>(terms.size());
    for (Term term : terms) {
      boolean onLeft = term.left().isTangent(tangent.site().pass(), tangent.col());
      Scalar slope = onLeft ? term.right() : term.left();
      Scalar source = onLeft ? term.left() : term.right();
      long role =
          source.isTangent(tangent.site().pass(), tangent.col())
              ? Term.role(Term.role(slope.id(), source.site().serial()), source.row())
              : term.isProduct() ? term.role() : 0;
      aligned.add(new Term(role, term.negative(), slope, source));
    }
    return aligned;
  }
}
