package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.WHERE;
import static dev.loopless.scalar.ScalarOp.XOR;
import static dev.loopless.uir.simplify.Rule.rule;

import dev.loopless.scalar.DType;
import dev.loopless.uir.Op.Plain;
import java.util.List;

/** The rules that turn a choice into something simpler. */
final class ChoiceRules {
  static final List<Rule> RULES =
      List.of(
          rule("where-not", "where (not c) a b → where c b a", WHERE)
              .when(t -> t.a().is(XOR) && t.a().b().isExactly(1))
              .then(t -> t.with(t.a().a(), t.c(), t.b())),
          rule("where-as-cast", "where c 1 0 → cast c", WHERE)
              .when(t -> isLaneWise(t) && t.b().isExactly(1) && t.c().isExactly(0))
              .then(t -> t.a().castTo(t.dtype())),
          rule("where-as-not", "where c false true → c xor true", WHERE)
              .when(t -> isLaneWise(t) && t.isBool() && t.b().isExactly(0) && t.c().isExactly(1))
              .then(t -> t.a().apply(XOR, 1)),
          rule("where-as-max", "where (x < y) y x → max(x, y), if NaNs and zeros agree", WHERE)
              .when(t -> t.a().is(CMPLT) && isMaximum(t))
              .then(t -> t.b().apply(MAX, t.c())),
          rule("where-nonzero", "where (x != 0) x 0 → x, for integers", WHERE)
              .when(
                  t ->
                      !t.isFloat()
                          && t.a().is(Plain.CAST)
                          && t.a().a().equals(t.b())
                          && t.c().isExactly(0))
              .then(UirTerm::b),
          rule("index-by-bool", "index (stack a b) (cast c) → where c b a", Plain.INDEX)
              .when(
                  t ->
                      t.b().is(Plain.CAST)
                          && t.b().a().isBool()
                          && VectorRules.reachable(t).size() == 2)
              .then(t -> t.b().a().choose(t.a().b(), t.a().a())));

  private ChoiceRules() {}

  private static boolean isLaneWise(UirTerm where) {
    return where.a().lanes() == where.lanes();
  }

  private static boolean isMaximum(UirTerm where) {
    UirTerm less = where.a();
    UirTerm ifLess = where.b();
    UirTerm otherwise = where.c();
    if (where.dtype() == DType.I32) {
      // Either choice is right at a tie, so x < k + 1 serves as well as x < k.
      return (less.a().equals(otherwise) && (less.b().equals(ifLess) || follows(less.b(), ifLess)))
          || (less.b().equals(ifLess) && follows(otherwise, less.a()));
    }
    boolean agree =
        !ifLess.floats().maybeNan()
            && (!otherwise.floats().maybeNegativeZero()
                || ifLess.floats().min() > 0
                || ifLess.floats().max() < 0);
    return less.a().equals(otherwise) && less.b().equals(ifLess) && (!where.isFloat() || agree);
  }

  private static boolean follows(UirTerm next, UirTerm previous) {
    return next.isConstant() && previous.isConstant() && next.value() == previous.value() + 1;
  }
}
