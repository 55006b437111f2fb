package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.DIV;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MOD;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.XOR;
import static dev.loopless.uir.simplify.Rule.rule;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.uir.simplify.Polynomials.Reach;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The searches that treat i32 arithmetic as polynomials. */
final class PolynomialSearches {
  static final List<Rule> RULES =
      List.of(
          ring("same-polynomial", "(x + y) + z → an earlier x + (y + z)")
              .then(t -> t.rewriter().earlierWith(Polynomials.of(t, Reach.PRODUCTS), t)),
          ring("collect-terms", "x * 2 + y + x * 3 → x * 5 + y")
              .then(t -> cheapest(t, Reach.OWN, Reach.LINEAR)),
          ring("factor", "x * y + x * z → x * (y + z), and x / y * y + x mod y → x")
              .then(t -> cheapest(t, Reach.PRODUCTS)),
          rule(
                  "split-dividend",
                  "(x * k + r) / k → x and (x * k + r) mod k → r, if nothing wraps",
                  DIV,
                  MOD)
              .when(t -> DivisionRules.byConstant(t) && t.b().value() > 1)
              .then(PolynomialSearches::split),
          rule("compare-difference", "x + y < x + z → y < z, if nothing wraps", CMPLT)
              .when(t -> t.a().dtype() == DType.I32)
              .then(PolynomialSearches::compared),
          rule("max-by-difference", "max(x + 1, x) → x + 1, if nothing wraps", MAX)
              .when(t -> t.dtype() == DType.I32)
              .then(
                  t ->
                      difference(t).range().min() >= 0
                          ? t.a()
                          : difference(t).range().max() <= 0 ? t.b() : null));

  private PolynomialSearches() {}

  private static Rule.Draft ring(String name, String equation) {
    return rule(name, equation, ADD, SUB, MUL, NEG, XOR)
        .when(t -> t.dtype() == DType.I32 && (!t.is(XOR) || t.b().isExactly(-1)));
  }

  private static UirTerm cheapest(UirTerm t, Reach... reaches) {
    UirTerm best = t;
    for (Reach reach : reaches) {
      UirTerm built = Polynomials.of(t, reach).build(t);
      best = built.isCheaperThan(best) || built.uses > 0 ? built : best;
    }
    return best;
  }

  private static @Nullable UirTerm split(UirTerm t) {
    long k = t.b().value();
    Polynomial dividend = Polynomials.of(t.a(), Reach.EXACT);
    Split split = Split.of(dividend, k);
    if (split.rest.size() == 0 || (t.a().range().min() >= 0 && split.restIsBelow(k))) {
      return (t.is(DIV) ? split.quotient : split.rest).build(t);
    }
    // Truncating division agrees with the flooring of a split only on numbers that are not
    // negative.
    if (t.a().range().min() < 0) {
      return null;
    }
    if (t.is(MOD)) {
      Polynomial reduced = dividend.map(coefficient -> Math.floorMod(coefficient, k));
      return isNatural(reduced) ? t.with(reduced.build(t), t.b()) : null;
    }
    for (long coefficient : dividend.coefficients().values()) {
      long common = IntegerFacts.gcd(coefficient, k);
      Split partial = Split.of(dividend, common);
      if (common > 1 && partial.restIsBelow(common)) {
        return partial.quotient.build(t).apply(DIV, k / common);
      }
    }
    return isNatural(split.rest)
        ? split.quotient.build(t).apply(ADD, t.with(split.rest.build(t), t.b()))
        : null;
  }

  private static boolean isNatural(Polynomial linear) {
    return new Interval(0, Integer.MAX_VALUE).contains(linear.range());
  }

  /** A linear polynomial as {@code quotient * k + rest}, where rest's least value is in 0…k-1. */
  private record Split(Polynomial quotient, Polynomial rest) {
    static Split of(Polynomial whole, long k) {
      Polynomial rest = whole.filter((product, coefficient) -> coefficient % k != 0);
      long carried = rest.range().isNarrow() ? Math.floorDiv(rest.range().min(), k) : 0;
      return new Split(
          whole
              .map(coefficient -> coefficient % k == 0 ? coefficient / k : 0)
              .plus(Polynomial.constant(carried)),
          rest.plus(Polynomial.constant(-carried * k)));
    }

    boolean restIsBelow(long k) {
      return new Interval(0, k - 1).contains(rest.range());
    }
  }

  private static Polynomial difference(UirTerm t) {
    return Polynomials.of(t.a(), Reach.EXACT).plus(Polynomials.of(t.b(), Reach.EXACT).times(-1));
  }

  private static @Nullable UirTerm compared(UirTerm t) {
    Polynomial difference = difference(t);
    Interval range = difference.range();
    if (range.max() < 0 || range.min() >= 0) {
      return t.constant(range.max() < 0 ? 1 : 0);
    }
    long common = difference.coefficients().values().stream().reduce(0L, IntegerFacts::gcd);
    Polynomial left = difference.map(coefficient -> Math.max(0, coefficient / common));
    Polynomial right = difference.map(coefficient -> Math.max(0, -coefficient / common));
    return left.range().isNarrow() && right.range().isNarrow()
        ? t.with(left.build(t.a()), right.build(t.a()))
        : null;
  }
}
