package dev.loopless.diff;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.COSH;
import static dev.loopless.scalar.ScalarOp.EXP;
import static dev.loopless.scalar.ScalarOp.EXPM1;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.HYPOT;
import static dev.loopless.scalar.ScalarOp.LOG;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.SINH;
import static dev.loopless.scalar.ScalarOp.SQRT;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.TANH;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.diff.Growth.Summand;
import dev.loopless.matrix.Expr;
import java.util.List;

/**
 * The slopes of quotients that saturate, such as {@code 1 / (1 + exp(-x))}.
 *
 * <p>The plain rule multiplies by the slope of the divisor and then divides by its square, and both
 * overflow long before the result does. Here each term of the divisor contributes its
 * <em>share</em> of the divisor times its relative change, and neither is ever large.
 */
final class Quotients {
  private final Calculus at;
  private final Growth growth;

  Quotients(Calculus at) {
    this.at = at;
    this.growth = at.growth();
  }

  /** {@code dy} for {@code y = a / b}. */
  Differential of(Expr y, Expr a, Expr b) {
    if (at.d(b).isZero()) {
      return at.d(a).over(b);
    } else if (!growth.grows(b)) {
      return plain(y, a, b);
    }
    List<Summand> above = growth.terms(a);
    List<Summand> below = growth.ofDivisor(b);
    // Two differences that vanish together lose more digits term by term than whole.
    if (above.stream().noneMatch(term -> isAmong(term, below))
        || (above.size() > 1 && hasMinus(above) && hasMinus(below))) {
      return at.d(a).times(reciprocal(b)).minus(relative(b).times(y));
    }
    Differential sum = at.zero();
    for (Summand term : above) {
      sum =
          sum.plus(at.d(term.weight()).times(share(term, b)))
              .plus(changeOfShare(term, b).times(term.weight()));
    }
    return sum;
  }

  /** {@code db / b}. */
  Differential relative(Expr b) {
    if (b.is(FDIV) && growth.grows(b.operand(1))) {
      List<Summand> above = growth.terms(b.operand(0));
      if (above.size() == 1) {
        Expr weight = above.get(0).weight();
        return rateOfShare(above.get(0), b.operand(1)).plus(at.d(weight).over(weight));
      }
    }
    List<Summand> terms = growth.ofDivisor(b);
    if (terms.size() == 1) {
      return rate(terms.get(0)).plus(at.d(terms.get(0).weight()).over(terms.get(0).weight()));
    }
    Differential sum = at.zero();
    for (Summand term : terms) {
      sum =
          sum.plus(rate(term).times(term.weight()).plus(at.d(term.weight())).times(share(term, b)));
    }
    return sum;
  }

  /**
   * The plain rule, {@code (da - y db) / b}. For {@code x / (x + c)} it would form {@code 1 - y},
   * which cancels as x grows, so the equal {@code c / (x + c)} is used. Likewise for {@code x /
   * sqrt(x * x + c)} and {@code x / hypot(x, c)}.
   */
  private Differential plain(Expr y, Expr a, Expr b) {
    Expr whole = b.is(SQRT) ? b.operand(0) : b;
    for (int side = 0; (whole.is(ADD) || b.is(HYPOT)) && side < 2; side++) {
      Expr part = whole.operand(side);
      Expr rest = whole.operand(1 - side);
      boolean squared = part.is(MUL) && part.operand(0).equals(part.operand(1));
      Expr p = b.is(SQRT) || part.is(ABS) ? firstOperand(part) : part;
      int inProduct = a.is(MUL) ? a.operands().indexOf(p) : -1;
      if ((a.equals(p) || inProduct >= 0) && !at.d(p).isZero() && (squared || !b.is(SQRT))) {
        Expr c = a.equals(p) ? at.number(1) : a.operand(1 - inProduct);
        Expr share = at.free(FDIV, rest, whole);
        Differential inRest = at.d(rest).times(y);
        if (b.is(HYPOT)) {
          inRest = inRest.times(share);
          share = at.free(MUL, share, share);
        } else if (b.is(SQRT)) {
          inRest = inRest.times(at.free(FDIV, at.number(0.5), b));
        }
        Differential inP = at.d(p).times(at.free(MUL, c, share));
        return inP.plus(at.d(c).times(p)).minus(inRest).over(b);
      }
    }
    return at.d(a).minus(at.d(b).times(y)).over(b);
  }

  private static Expr firstOperand(Expr expr) {
    return expr.operands().isEmpty() ? expr : expr.operand(0);
  }

  private Differential changeOfShare(Summand g, Expr b) {
    return rateOfShare(g, b).times(share(g, b));
  }

  /**
   * The relative change in {@code g / b}. A term of {@code b} that grows as {@code g} drops out.
   */
  private Differential rateOfShare(Summand g, Expr b) {
    Differential sum = at.zero();
    for (Summand term : growth.ofDivisor(b)) {
      Differential lead =
          g.factors().equals(term.factors()) ? at.zero() : rate(g).minus(rate(term));
      sum = sum.plus(lead.times(term.weight()).minus(at.d(term.weight())).times(share(term, b)));
    }
    return sum;
  }

  /** The product of a term's factors over {@code b}; where the product overflows, its limit. */
  private Expr share(Summand g, Expr b) {
    if (!g.grows()) {
      return reciprocal(b);
    }
    Expr size = product(g);
    Expr inverse =
        growth.ofDivisor(b).stream()
            .filter(Summand::grows)
            .map(term -> at.free(MUL, term.weight(), ratio(term, g)))
            .reduce((sum, term) -> at.free(ADD, sum, term))
            .orElseThrow();
    Expr overflows = at.free(CMPEQ, at.free(ABS, size), at.number(Double.POSITIVE_INFINITY));
    Expr share = at.free(WHERE, overflows, reciprocal(inverse), at.free(MUL, size, reciprocal(b)));
    return at.withRule(share, later -> new Quotients(later).changeOfShare(g, b));
  }

  private Expr ratio(Summand a, Summand b) {
    Expr above = product(a);
    Expr below = product(b);
    if (above.equals(below)) {
      return at.number(1);
    }
    return above.is(EXP) && below.is(EXP)
        ? at.free(EXP, at.free(SUB, above.operand(0), below.operand(0)))
        : at.free(FDIV, above, below);
  }

  /** The relative change in the product of a term's factors. */
  private Differential rate(Summand term) {
    return term.factors().stream().map(this::rate).reduce(at.zero(), Differential::plus);
  }

  private Differential rate(Expr factor) {
    Expr u = factor.operand(0);
    if (at.d(factor).isZero()) {
      return at.zero();
    } else if (factor.is(EXP)) {
      return at.d(u);
    } else if (factor.is(COSH)) {
      return at.d(u).times(at.free(TANH, u));
    } else if (factor.is(SINH)) {
      return at.d(u).over(at.free(TANH, u));
    } else if (factor.is(EXPM1)) {
      return at.d(u).times(reciprocal(at.free(EXPM1, at.free(NEG, u)))).negated();
    } else if (factor.is(SQRT)) {
      return relative(u).times(at.number(0.5));
    } else if (factor.is(POW)) {
      Expr exponent = factor.operand(1);
      return relative(u).times(exponent).plus(at.d(exponent).times(finiteLog(u)));
    }
    return relative(factor);
  }

  /** A logarithm that may multiply a power which has saturated at 0. */
  private Expr finiteLog(Expr base) {
    Expr overflows = at.free(CMPEQ, base, at.number(Double.POSITIVE_INFINITY));
    return at.free(WHERE, overflows, at.number(0), at.free(LOG, base));
  }

  private Expr product(Summand term) {
    return term.factors().stream().reduce((a, b) -> at.free(MUL, a, b)).orElseThrow();
  }

  private Expr reciprocal(Expr b) {
    return at.free(FDIV, at.number(1), b);
  }

  private boolean hasMinus(List<Summand> terms) {
    return terms.stream().anyMatch(growth::isNegative);
  }

  private static boolean isAmong(Summand term, List<Summand> terms) {
    return term.grows() && terms.stream().anyMatch(other -> other.factors().equals(term.factors()));
  }
}
