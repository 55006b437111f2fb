package dev.loopless.lower.validate;

import static java.math.MathContext.DECIMAL128;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.Term;
import dev.loopless.scalar.DType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares sums that differ in the field because constants were folded. For example, {@code 0.1 *
 * (3 * x)} may become {@code 0.30000000000000004 * x}, which is not exactly the same. So each term
 * is split into a real coefficient and the rest. The rests must be equal in the field, and only the
 * coefficients may differ, by rounding.
 */
final class RoundedSums {
  private final ScalarValues values;
  private final Map<Scalar, Monomial> known = new HashMap<>();

  /**
   * A term.
   *
   * @param rest in the field; 1 for a constant
   * @param finite false if an infinity or a NaN is among its constants
   */
  record Monomial(BigDecimal coefficient, long rest, boolean finite) {
    static Monomial constant(DType dtype, long value) {
      double number = dtype.decode(value);
      if (!Double.isFinite(number)) {
        return new Monomial(BigDecimal.ONE, 1, false);
      }
      return new Monomial(
          dtype.isFloat() ? new BigDecimal(number, DECIMAL128) : BigDecimal.valueOf(value),
          1,
          true);
    }

    Monomial times(Monomial other) {
      return new Monomial(
          coefficient.multiply(other.coefficient, DECIMAL128),
          Field.multiply(rest, other.rest),
          finite && other.finite);
    }

    Monomial negatedIf(boolean negative) {
      return negative ? new Monomial(coefficient.negate(), rest, finite) : this;
    }
  }

  RoundedSums(ScalarValues values) {
    this.values = values;
  }

  /** Whether a scalar is the sum of some terms, but for rounding in their constants. */
  boolean isSum(Scalar scalar, List<Monomial> expected) {
    if (agree(expected, List.of(of(scalar)), scalar.dtype())) {
      return true;
    }
    if (!(scalar.unsigned().unfused() instanceof Formula.Sum sum)) {
      return false;
    }
    List<Monomial> actual = new ArrayList<>();
    for (Term term : sum.terms()) {
      actual.add(
          of(term.left())
              .times(of(term.right()))
              .negatedIf(term.negative() != scalar.isNegation()));
    }
    return agree(expected, actual, scalar.dtype());
  }

  /** Looks through sign changes and products with constants. */
  Monomial of(Scalar scalar) {
    Monomial outer = new Monomial(BigDecimal.ONE, 1, true);
    Scalar inner = scalar;
    while (!known.containsKey(inner)) {
      if (inner.isNegation()) {
        outer = outer.negatedIf(true);
        inner = inner.unsigned();
      } else if (inner.isConstant()) {
        known.put(inner, Monomial.constant(inner.dtype(), inner.value()));
      } else if (inner.unfused() instanceof Formula.Sum sum && isScaling(sum.terms())) {
        Term term = sum.terms().get(0);
        boolean onLeft = term.left().isConstant();
        outer = outer.times(of(onLeft ? term.left() : term.right())).negatedIf(term.negative());
        inner = onLeft ? term.right() : term.left();
      } else {
        known.put(inner, new Monomial(BigDecimal.ONE, values.of(inner), true));
      }
    }
    Monomial whole = outer.times(known.get(inner));
    known.put(scalar, whole);
    return whole;
  }

  private static boolean isScaling(List<Term> terms) {
    return terms.size() == 1
        && (terms.get(0).left().isConstant() || terms.get(0).right().isConstant());
  }

  private static boolean agree(List<Monomial> expected, List<Monomial> actual, DType dtype) {
    Map<Long, List<Monomial>> byRest = new HashMap<>();
    for (int k = 0; k < expected.size() + actual.size(); k++) {
      Monomial term =
          k < expected.size() ? expected.get(k) : actual.get(k - expected.size()).negatedIf(true);
      byRest.computeIfAbsent(term.rest(), rest -> new ArrayList<>()).add(term);
    }
    return byRest.values().stream().allMatch(terms -> cancel(terms, dtype));
  }

  /** Where a constant overflowed, nothing is left to compare. */
  private static boolean cancel(List<Monomial> terms, DType dtype) {
    BigDecimal total = BigDecimal.ZERO;
    BigDecimal size = BigDecimal.ZERO;
    for (Monomial term : terms) {
      if (!term.finite()) {
        return true;
      }
      total = total.add(term.coefficient(), DECIMAL128);
      size = size.add(term.coefficient().abs(), DECIMAL128);
    }
    if (!dtype.isFloat()) {
      return total.signum() == 0 || size.doubleValue() >= Math.scalb(1.0, dtype.bits() - 1);
    }
    BigDecimal oneRounding =
        size.multiply(BigDecimal.valueOf(dtype.ulp(1))).add(BigDecimal.valueOf(dtype.ulp(0)));
    return total.abs().compareTo(oneRounding.multiply(BigDecimal.valueOf(terms.size()))) <= 0;
  }
}
