package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.DIV;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.MOD;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.XOR;
import static dev.loopless.uir.simplify.Rule.rule;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Scalars;
import dev.loopless.uir.LaneWise;
import dev.loopless.uir.Op.Plain;
import java.util.List;
import java.util.function.LongPredicate;

/** The rules for comparisons and maxima. */
final class OrderRules {
  static final List<Rule> RULES =
      List.of(
          rule("never-less", "x < y → false, if x is never below y", CMPLT)
              .when(t -> isNeverLess(t.a(), t.b()))
              .then(t -> t.constant(0)),
          rule("always-less", "x < y → true, if all of x's range is below y's", CMPLT)
              .when(t -> isAlwaysLess(t.a(), t.b()))
              .then(t -> t.constant(1)),
          rule("dominant", "max(x, y) → x and min(x, y) → y, if x is never below y", MAX, MIN)
              .when(t -> t.is(MAX) || !t.isFloat())
              .when(t -> dominates(t.a(), t.b()) || dominates(t.b(), t.a()))
              .then(t -> dominates(t.a(), t.b()) == t.is(MAX) ? t.a() : t.b()),
          rule("max-below", "max(x, y) < z → x < z, if y < z always", CMPLT)
              .when(t -> t.a().is(MAX) && isAlwaysLess(t.a().b(), t.b()))
              .then(t -> t.with(t.a().a(), t.b())),
          rule("below-max", "z < max(x, y) → z < x, if y is never above z nor NaN", CMPLT)
              .when(
                  t ->
                      t.b().is(MAX)
                          && (isNoThreat(t.b().b(), t.a()) || isNoThreat(t.b().a(), t.a())))
              .then(t -> t.with(t.a(), isNoThreat(t.b().b(), t.a()) ? t.b().a() : t.b().b())),
          rule("threshold", "f(x) < k → x < j or j < x, if f is monotonic in the integer x", CMPLT)
              .when(
                  t ->
                      (t.b().isConstant() && isMonotonic(t.a()))
                          || (t.a().isConstant() && isMonotonic(t.b())))
              .then(OrderRules::threshold),
          rule("compare-negations", "x * -1.0 < y * -1.0 → y < x, and so with a constant", CMPLT)
              .when(
                  t ->
                      t.a().isFloat()
                          && t.operands().stream()
                              .allMatch(side -> side.isConstant() || FloatRules.isNegation(side)))
              .then(t -> t.with(negated(t.b()), negated(t.a()))),
          rule("compare-casts", "cast x < cast y → x < y, if both casts are exact", CMPLT)
              .when(
                  t ->
                      t.operands().stream()
                          .allMatch(
                              side ->
                                  side.is(Plain.CAST)
                                      && side.a().dtype() == DType.I32
                                      && CastRules.isLossless(side)))
              .then(t -> t.with(t.a().a(), t.b().a())),
          rule("either-side", "(x < k) xor (k - 1 < x) → true", XOR)
              .when(t -> isAgainstConstant(t.a()) && t.b().is(CMPLT))
              .then(t -> opposite(t.a()).equals(t.b()) ? t.constant(1) : null),
          rule("opposite-comparison", "not (x < k) → k - 1 < x, for integers", XOR)
              .when(t -> t.b().isExactly(1) && isAgainstConstant(t.a()) && !t.a().isShared())
              .then(t -> opposite(t.a())));

  private OrderRules() {}

  static boolean isAlwaysLess(UirTerm x, UirTerm y) {
    return x.isFloat()
        ? x.floats().max() < y.floats().min() && !x.floats().maybeNan() && !y.floats().maybeNan()
        : x.range().max() < y.range().min()
            || (x.is(MOD) && x.b().equals(y) && y.range().min() >= 0);
  }

  private static boolean isNeverLess(UirTerm x, UirTerm y) {
    return contains(x, y)
        || (x.isFloat()
            ? x.floats().min() >= y.floats().max()
            : x.range().min() >= y.range().max());
  }

  /** Whether {@code max(x, y)} always has the bits of x. */
  static boolean dominates(UirTerm x, UirTerm y) {
    return x.isFloat() ? contains(x, y) || x.floats().dominates(y.floats()) : isNeverLess(x, y);
  }

  private static boolean contains(UirTerm maximum, UirTerm x) {
    return maximum.equals(x) || (maximum.is(MAX) && maximum.operands().contains(x));
  }

  /** Whether {@code z < max(x, y)} cannot depend on y. */
  private static boolean isNoThreat(UirTerm y, UirTerm z) {
    return y.equals(z) || (isNeverLess(z, y) && !(y.isFloat() && y.floats().maybeNan()));
  }

  private static boolean isMonotonic(UirTerm f) {
    boolean arithmetic = f.isByConstant(ADD) || f.isByConstant(MUL) || f.isByConstant(DIV);
    return (arithmetic && f.cannotWrap())
        || (f.is(Plain.CAST) && f.isFloat() && f.a().dtype() == DType.I32);
  }

  /** Bisects x's interval for the one place where the comparison changes. */
  private static UirTerm threshold(UirTerm t) {
    boolean onLeft = t.b().isConstant();
    UirTerm f = onLeft ? t.a() : t.b();
    long k = (onLeft ? t.b() : t.a()).value();
    LongPredicate holds =
        value -> {
          long y = LaneWise.compute(f.node(), value, f.is(Plain.CAST) ? 0 : f.b().value(), 0);
          return Scalars.apply(CMPLT, f.dtype(), onLeft ? y : k, onLeft ? k : y, 0) != 0;
        };
    UirTerm x = f.a();
    long low = x.range().min();
    long high = x.range().max();
    boolean holdsBelow = holds.test(low);
    if (holdsBelow == holds.test(high)) {
      return t.constant(holdsBelow ? 1 : 0);
    }
    while (high - low > 1) {
      long middle = (low + high) >> 1;
      if (holds.test(middle) == holdsBelow) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return holdsBelow ? x.apply(CMPLT, high) : x.constant(low).apply(CMPLT, x);
  }

  private static UirTerm negated(UirTerm x) {
    return x.apply(MUL, x.dtype().encode(-1));
  }

  private static boolean isAgainstConstant(UirTerm t) {
    return t.is(CMPLT)
        && t.a().dtype() == DType.I32
        && t.a().isConstant() != t.b().isConstant()
        && !isNeverLess(t.a(), t.b());
  }

  /** Turns {@code x < 5} into {@code 4 < x}. Some x is below the constant, so that cannot wrap. */
  private static UirTerm opposite(UirTerm less) {
    return less.b().isConstant()
        ? less.with(less.b().apply(ADD, -1), less.a())
        : less.with(less.b(), less.a().apply(ADD, 1));
  }
}
