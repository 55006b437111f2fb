package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.DIV;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MOD;
import static dev.loopless.scalar.ScalarOp.SHL;
import static dev.loopless.scalar.ScalarOp.SHR;
import static dev.loopless.scalar.ScalarOp.WHERE;
import static dev.loopless.uir.simplify.Rule.anyOp;
import static dev.loopless.uir.simplify.Rule.rule;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.uir.LaneWise;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import java.util.List;
import java.util.function.UnaryOperator;

/** The searches that move work into or out of the sides of a choice. */
final class ChoiceSearches {
  /** How far below a choice its condition is put to use. */
  private static final int DEPTH = 3;

  static final List<Rule> RULES =
      List.of(
          rule("assume-condition", "each side of where c is simplified knowing c", WHERE)
              .then(
                  t ->
                      t.with(
                          t.a(),
                          assuming(t.b(), t.a(), true, DEPTH),
                          assuming(t.c(), t.a(), false, DEPTH))),
          rule("hoist", "where c (x op a) (x op b) → x op (where c a b)", WHERE)
              .when(t -> LaneWise.includes(t.b().node().op()) && isSameOperation(t.b(), t.c()))
              .then(ChoiceSearches::hoisted),
          anyOp("sink", "(where c a b) op x → where c (a op x) (b op x), if op cannot fail")
              .when(
                  t ->
                      !t.is(WHERE)
                          && cannotFail(t)
                          && t.operands().stream().anyMatch(ChoiceSearches::isChoice))
              .then(ChoiceSearches::sunk),
          rule("index-progression", "index (stack k, k + d, …) i → i * d + k", Plain.INDEX)
              .when(t -> t.dtype() == DType.I32 && isProgression(VectorRules.reachable(t)))
              .then(ChoiceSearches::progression));

  private ChoiceSearches() {}

  /**
   * Simplifies one side of a choice: where {@code x < y} is true, {@code max(x, y)} is y. Both
   * sides are always computed, so an operation that can fail keeps its operands.
   */
  private static UirTerm assuming(UirTerm t, UirTerm condition, boolean truth, int depth) {
    if (t.equals(condition)) {
      return t.constant(truth ? 1 : 0);
    }
    if (depth == 0 || !LaneWise.includes(t.node().op()) || !cannotFail(t)) {
      return t;
    }
    boolean isOrder = t.is(CMPLT) || t.is(MAX);
    if (isOrder && !t.a().isFloat()) {
      Interval a = IntegerFacts.given(t.a(), condition, truth);
      Interval b = IntegerFacts.given(t.b(), condition, truth);
      boolean less = a.max() < b.min() || (truth && compares(condition, t.a(), t.b()));
      boolean notLess =
          a.min() >= b.max()
              || (truth ? compares(condition, t.b(), t.a()) : compares(condition, t.a(), t.b()));
      if (less || notLess) {
        return t.is(CMPLT) ? t.constant(less ? 1 : 0) : less ? t.b() : t.a();
      }
    }
    return mapOperands(t, operand -> assuming(operand, condition, truth, depth - 1));
  }

  private static boolean compares(UirTerm condition, UirTerm left, UirTerm right) {
    return condition.is(CMPLT) && condition.a().equals(left) && condition.b().equals(right);
  }

  private static boolean cannotFail(UirTerm t) {
    if (t.is(DIV) || t.is(MOD)) {
      return DivisionRules.byConstant(t);
    }
    return !t.is(SHL)
        && !t.is(SHR)
        && !(t.is(Plain.CAST) && t.a().isFloat() && t.dtype().isInteger());
  }

  private static boolean isSameOperation(UirTerm x, UirTerm y) {
    return x.node().op().mnemonic().equals(y.node().op().mnemonic())
        && x.a().dtype() == y.a().dtype();
  }

  private static UirTerm hoisted(UirTerm where) {
    UirTerm x = where.b();
    List<UirTerm> others = where.c().operands();
    boolean crossed =
        x.node().op() instanceof Op.Apply
            && x.op().isCommutative()
            && (x.a().equals(others.get(1)) || x.b().equals(others.get(0)));
    UirTerm[] operands = new UirTerm[others.size()];
    for (int at = 0; at < operands.length; at++) {
      operands[at] = where.a().choose(x.operands().get(at), others.get(crossed ? 1 - at : at));
    }
    return x.with(operands);
  }

  /** A cast of a bool chooses between 1 and 0. */
  private static boolean isChoice(UirTerm t) {
    return t.is(WHERE) || (t.is(Plain.CAST) && t.a().isBool());
  }

  private static UirTerm sunk(UirTerm t) {
    UirTerm condition =
        t.operands().stream().filter(ChoiceSearches::isChoice).findFirst().orElseThrow().a();
    return condition.choose(
        mapOperands(t, operand -> side(operand, condition, true)),
        mapOperands(t, operand -> side(operand, condition, false)));
  }

  private static UirTerm side(UirTerm t, UirTerm condition, boolean truth) {
    if (!isChoice(t) || !t.a().equals(condition)) {
      return t;
    }
    return t.is(WHERE) ? (truth ? t.b() : t.c()) : t.constant(t.dtype().encode(truth ? 1 : 0));
  }

  private static UirTerm mapOperands(UirTerm t, UnaryOperator<UirTerm> change) {
    return t.with(t.operands().stream().map(change).toArray(UirTerm[]::new));
  }

  private static boolean isProgression(List<UirTerm> lanes) {
    boolean regular = lanes.size() >= 2 && lanes.stream().allMatch(UirTerm::isConstant);
    for (int at = 2; regular && at < lanes.size(); at++) {
      regular =
          lanes.get(at).value() - lanes.get(at - 1).value()
              == lanes.get(1).value() - lanes.get(0).value();
    }
    return regular;
  }

  private static UirTerm progression(UirTerm index) {
    List<UirTerm> lanes = VectorRules.reachable(index);
    long step = lanes.get(1).value() - lanes.get(0).value();
    long start = lanes.get(0).value() - step * VectorRules.positions(index).min();
    return Polynomial.atom(index.b()).times(step).plus(Polynomial.constant(start)).build(index);
  }
}
