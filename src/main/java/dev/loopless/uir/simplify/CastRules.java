package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.uir.simplify.Rule.rule;

import dev.loopless.scalar.Interval;
import dev.loopless.uir.Op.Plain;
import java.util.List;

/** The rules that look through a cast. */
final class CastRules {
  static final List<Rule> RULES =
      List.of(
          rule(
                  "cast-through",
                  "cast (cast x) → cast x, if the inner cast loses nothing that matters",
                  Plain.CAST)
              .when(
                  t ->
                      t.a().is(Plain.CAST)
                          && (isLossless(t.a())
                              || (t.isBool() && t.a().isFloat() && !t.a().a().isFloat())))
              .then(t -> t.a().a().castTo(t.dtype())),
          rule("known-truth", "cast x to bool → true, if x is never zero", Plain.CAST)
              .when(t -> t.isBool() && isNeverZero(t.a()))
              .then(t -> t.constant(1)),
          rule(
                  "truth-of-multiple",
                  "cast (x * k) to bool → cast x to bool, if only 0 * k is 0",
                  Plain.CAST)
              .when(t -> t.isBool() && t.a().isByConstant(MUL) && keepsNonzero(t.a()))
              .then(t -> t.with(t.a().a())));

  private CastRules() {}

  static boolean isLossless(UirTerm cast) {
    UirTerm x = cast.a();
    if (x.isFloat()) {
      return cast.isFloat() && cast.dtype().bits() > x.dtype().bits();
    }
    // Every integer up to 2^24 is an f32.
    Interval kept =
        cast.isFloat() ? new Interval(-(1 << 24), 1 << 24) : Interval.full(cast.dtype());
    return kept.contains(x.range());
  }

  private static boolean isNeverZero(UirTerm x) {
    if (x.isFloat()) {
      return x.floats().min() > 0 || x.floats().max() < 0;
    }
    return !x.range().contains(0)
        || (x.isByConstant(ADD)
            && x.b().value() % Math.max(1, Long.lowestOneBit(x.a().divisor())) != 0);
  }

  private static boolean keepsNonzero(UirTerm product) {
    double factor = product.b().number();
    return product.isFloat()
        ? Math.abs(factor) >= 1 && Double.isFinite(factor)
        : factor != 0 && (product.cannotWrap() || product.b().value() % 2 != 0);
  }
}
