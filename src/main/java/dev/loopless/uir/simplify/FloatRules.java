package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.RECIP;
import static dev.loopless.uir.simplify.Rule.rule;

import java.util.List;

/** The few rearrangements of floats that round exactly as before. */
final class FloatRules {
  static final List<Rule> RULES =
      List.of(
          rule("nan-spreads", "x + nan → nan, and so for *, max and min", ADD, MUL, MAX, MIN)
              .when(t -> t.b().isConstant() && Double.isNaN(t.b().number()))
              .then(UirTerm::b),
          rule("double", "x + x → x * 2", ADD)
              .when(t -> t.a().equals(t.b()))
              .then(t -> t.a().apply(MUL, t.dtype().encode(2))),
          rule("negated-factor", "(x * -1.0) * k → x * -k, and (x * k) * -1.0 → x * -k", MUL)
              .when(t -> isScaledTwice(t) && (isNegation(t) || isNegation(t.a())))
              .then(FloatRules::scaledOnce),
          rule(
                  "scale-up",
                  "(x * 2^n) * k → x * (2^n * k), if n ≥ 0, |k| ≥ 1 and 2^n * k is finite",
                  MUL)
              .when(t -> isScaledTwice(t) && isPowerOfTwo(Math.abs(t.a().b().number())))
              .when(
                  t ->
                      Math.abs(t.b().number()) >= 1
                          && Double.isFinite(t.with(t.a().b(), t.b()).number()))
              .then(FloatRules::scaledOnce),
          rule("two-negations", "(x * -1) * (y * -1) → x * y", MUL)
              .when(t -> isNegation(t.a()) && isNegation(t.b()))
              .then(t -> t.with(t.a().a(), t.b().a())),
          rule("negation-through-product", "((x * -1) * y) * -1 → x * y", MUL)
              .when(
                  t ->
                      isNegation(t)
                          && t.a().is(MUL)
                          && (isNegation(t.a().a()) || isNegation(t.a().b())))
              .then(
                  t ->
                      isNegation(t.a().a())
                          ? t.with(t.a().a().a(), t.a().b())
                          : t.with(t.a().a(), t.a().b().a())),
          rule("negated-reciprocal", "recip (x * -1.0) * -1.0 → recip x", MUL)
              .when(t -> isNegation(t) && t.a().is(RECIP) && isNegation(t.a().a()))
              .then(t -> t.a().with(t.a().a().a())),
          rule("late-zero", "(x + 0.0) + y → x + y, if y is never -0.0", ADD)
              .when(
                  t ->
                      t.isFloat()
                          && t.a().is(ADD)
                          && t.a().b().isExactly(0.0)
                          && !t.b().floats().maybeNegativeZero())
              .then(t -> t.with(t.a().a(), t.b())));

  private FloatRules() {}

  static boolean isNegation(UirTerm t) {
    return t.is(MUL) && t.b().isExactly(-1);
  }

  private static boolean isScaledTwice(UirTerm t) {
    return t.isFloat() && t.b().isConstant() && t.a().isByConstant(MUL);
  }

  private static UirTerm scaledOnce(UirTerm t) {
    return t.with(t.a().a(), t.with(t.a().b(), t.b()));
  }

  /** Scaling up by a power of two is exact, unless it overflows, and then so does the rest. */
  private static boolean isPowerOfTwo(double number) {
    return number >= 1
        && Double.isFinite(number)
        && number == Math.scalb(1.0, Math.getExponent(number));
  }
}
