package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.DIV;
import static dev.loopless.scalar.ScalarOp.MOD;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SHL;
import static dev.loopless.uir.simplify.Rule.rule;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import java.util.List;

/** The rules for i32 shifts, quotients and remainders. Each may assume that no divisor is 0. */
final class DivisionRules {
  static final List<Rule> RULES =
      List.of(
          rule("shift-as-product", "x << k → x * 2^k", SHL)
              .when(t -> byConstant(t) && new Interval(0, Integer.SIZE - 1).contains(t.b().value()))
              .then(t -> t.a().apply(MUL, t.constant(1).apply(SHL, t.b()))),
          rule("divide-self", "x / x → 1 and x mod x → 0", DIV, MOD)
              .when(t -> t.a().equals(t.b()))
              .then(t -> t.constant(t.is(DIV) ? 1 : 0)),
          rule("divide-by-minus-one", "x / -1 → x * -1, since both wrap alike", DIV)
              .when(t -> t.b().isExactly(-1))
              .then(t -> t.a().apply(MUL, t.b())),
          rule("negated-quotient", "(x / k) * -1 → x / -k, if |k| > 1", MUL)
              .when(t -> t.dtype() == DType.I32 && t.b().isExactly(-1) && t.a().isByConstant(DIV))
              .when(t -> Math.abs(t.a().b().value()) > 1 && t.a().b().value() != Integer.MIN_VALUE)
              .then(t -> t.a().a().apply(DIV, -t.a().b().value())),
          rule("small-dividend", "x / y → 0 and x mod y → x, if |x| < |y|", DIV, MOD)
              .when(t -> t.dtype() == DType.I32 && isSmaller(t.a(), t.b()))
              .then(t -> t.is(DIV) ? t.constant(0) : t.a()),
          rule("one-quotient", "x mod k → x - q * k, if x / k is always q", MOD)
              .when(
                  t ->
                      byConstant(t)
                          && t.a().range().min() / t.b().value()
                              == t.a().range().max() / t.b().value())
              .then(
                  t ->
                      t.a()
                          .apply(
                              ADD,
                              t.constant(-1)
                                  .apply(MUL, t.b())
                                  .apply(MUL, t.a().apply(DIV, t.b())))),
          rule("positive-modulus", "x mod -k → x mod k", MOD)
              .when(t -> byConstant(t) && t.b().value() < 0 && t.b().value() != Integer.MIN_VALUE)
              .then(t -> t.a().apply(MOD, -t.b().value())),
          rule("nested-remainder", "(x mod j) mod k → x mod k, if k divides j", MOD)
              .when(t -> byConstant(t) && t.a().is(MOD) && t.a().b().divisor() % t.b().value() == 0)
              .then(t -> t.with(t.a().a(), t.b())),
          rule("nested-quotient", "(x / j) / k → x / (j * k), if j * k fits", DIV)
              .when(t -> byConstant(t) && t.a().isByConstant(DIV) && t.a().cannotWrap())
              .when(t -> Interval.of(t.a().b().value() * t.b().value()).isNarrow())
              .then(t -> t.with(t.a().a(), t.a().b().apply(MUL, t.b()))),
          rule(
                  "cancel-factor",
                  "(x * y) / y → x and (x * y) mod y → 0, if x * y cannot wrap",
                  DIV,
                  MOD)
              .when(t -> isExactProduct(t.a()) && t.a().operands().contains(t.b()))
              .then(
                  t -> t.is(MOD) ? t.constant(0) : t.a().b().equals(t.b()) ? t.a().a() : t.a().b()),
          rule(
                  "reduce-factor",
                  "(x * j) / k → x * (j / k) or x / (k / j), if x * j cannot wrap",
                  DIV)
              .when(t -> byConstant(t) && isExactProduct(t.a()) && byConstant(t.a()))
              .when(
                  t ->
                      divides(t.b(), t.a().b())
                          || (divides(t.a().b(), t.b()) && t.b().value() != Integer.MIN_VALUE))
              .then(DivisionRules::reduced),
          rule("undo-division", "(x / k) * k → x, if k divides x", MUL)
              .when(t -> byConstant(t) && t.a().is(DIV) && t.a().b().equals(t.b()))
              .when(t -> t.a().a().divisor() % t.b().value() == 0)
              .then(t -> t.a().a()));

  private DivisionRules() {}

  /** Whether the second operand is an i32 constant other than 0. */
  static boolean byConstant(UirTerm t) {
    return t.dtype() == DType.I32 && t.b().isConstant() && t.b().value() != 0;
  }

  private static boolean isExactProduct(UirTerm t) {
    return t.is(MUL) && t.cannotWrap();
  }

  private static boolean divides(UirTerm divisor, UirTerm multiple) {
    return multiple.value() % divisor.value() == 0;
  }

  private static boolean isSmaller(UirTerm x, UirTerm y) {
    long least = Math.max(1, Math.max(y.range().min(), -y.range().max()));
    return x.range().magnitude() < least || (x.is(MOD) && x.b().equals(y));
  }

  private static UirTerm reduced(UirTerm t) {
    UirTerm x = t.a().a();
    UirTerm factor = t.a().b();
    return divides(t.b(), factor)
        ? x.apply(MUL, factor.apply(DIV, t.b()))
        : x.apply(DIV, t.b().apply(DIV, factor));
  }
}
