package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.DIV;
import static dev.loopless.scalar.ScalarOp.MOD;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.XOR;

import dev.loopless.scalar.Interval;

/** Reads an i32 term as a polynomial. What it does not look into becomes an atom. */
final class Polynomials {
  /** Bounds on the work for one term, which keep a pass linear. */
  private static final int MOST_OPERATIONS = 40;

  private static final int MOST_PRODUCTS = 16;
  private static final int HIGHEST_DEGREE = 6;

  /** Which operations are looked into. */
  enum Reach {
    /** Sums and constant multiples that nothing else uses. */
    OWN,
    /** All sums and constant multiples. */
    LINEAR,
    /** Other products too. */
    PRODUCTS,
    /**
     * Sums and constant multiples that cannot wrap, so that the result is true of plain numbers.
     */
    EXACT
  }

  private final UirTerm root;
  private final Reach reach;
  private int operations;

  private Polynomials(UirTerm root, Reach reach) {
    this.root = root;
    this.reach = reach;
  }

  static Polynomial of(UirTerm term, Reach reach) {
    Polynomial polynomial = new Polynomials(term, reach).expand(term);
    return reach == Reach.EXACT ? polynomial : polynomial.wrapped();
  }

  private Polynomial expand(UirTerm t) {
    if (t.isConstant()) {
      return Polynomial.constant(t.value());
    }
    boolean closed =
        reach == Reach.EXACT
            ? !t.cannotWrap()
            : reach == Reach.OWN && t.isShared() && !t.equals(root);
    if (closed || ++operations > MOST_OPERATIONS) {
      return Polynomial.atom(t);
    }
    Polynomial expanded = operation(t);
    boolean small =
        expanded.coefficients().values().stream()
            .allMatch(coefficient -> Interval.of(coefficient).isNarrow());
    return small || reach != Reach.EXACT ? expanded : Polynomial.atom(t);
  }

  private Polynomial operation(UirTerm t) {
    if (t.is(ADD) || t.is(SUB)) {
      return expand(t.a()).plus(expand(t.b()).times(t.is(SUB) ? -1 : 1));
    }
    if (t.is(NEG) || (t.is(XOR) && t.b().isExactly(-1))) {
      // Flipping every bit gives -x - 1.
      return expand(t.a()).times(-1).plus(Polynomial.constant(t.is(NEG) ? 0 : -1));
    }
    if (t.is(MUL) && reach == Reach.PRODUCTS) {
      return product(t);
    }
    return t.isByConstant(MUL) ? expand(t.a()).times(t.b().value()) : Polynomial.atom(t);
  }

  private Polynomial product(UirTerm t) {
    UirTerm quotient = t.a().is(DIV) ? t.a() : t.b();
    UirTerm factor = t.a().is(DIV) ? t.b() : t.a();
    if (quotient.is(DIV) && quotient.b().equals(factor)) {
      return wholePart(quotient);
    }
    if (quotient.is(DIV)
        && DivisionRules.byConstant(quotient)
        && factor.isConstant()
        && factor.value() % quotient.b().value() == 0) {
      return wholePart(quotient).times(factor.value() / quotient.b().value());
    }
    Polynomial left = expand(t.a());
    Polynomial right = expand(t.b());
    boolean small =
        left.size() * right.size() <= MOST_PRODUCTS
            && left.degree() + right.degree() <= HIGHEST_DEGREE;
    return small ? left.times(right) : Polynomial.atom(t);
  }

  /** {@code (x / y) * y} is {@code x - x mod y}. */
  private Polynomial wholePart(UirTerm quotient) {
    return expand(quotient.a()).plus(expand(quotient.a().apply(MOD, quotient.b())).times(-1));
  }
}
