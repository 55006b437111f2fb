package dev.loopless.uir.simplify;

import static dev.loopless.uir.simplify.Rule.anyOp;

import dev.loopless.uir.LaneWise;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules that find constants, and put operands in the order that other rules expect. */
final class FoldingRules {
  static final List<Rule> RULES =
      List.of(
          anyOp("fold", "op(k…) → its value, unless that is an error")
              .when(
                  t -> isLiteral(t.a()) && t.operands().stream().allMatch(FoldingRules::isLiteral))
              .then(FoldingRules::fold),
          anyOp("only-integer", "x → k, if its interval is k…k")
              .when(t -> !t.isFloat() && t.range().isPoint())
              .then(t -> t.constant(t.range().min())),
          anyOp("only-float", "x → k, if no other float is in its range")
              .when(t -> t.isFloat() && t.floats().isPoint())
              .then(t -> t.constant(t.dtype().encode(t.floats().min() + 0.0))),
          anyOp("commute", "k op x → x op k, and y op x → x op y")
              .when(
                  t ->
                      t.node().op() instanceof Op.Apply
                          && t.op().isCommutative()
                          && !t.op().isElementary())
              .when(
                  t ->
                      t.a().isConstant() == t.b().isConstant()
                          ? t.a().compareTo(t.b()) > 0
                          : t.a().isConstant())
              .then(t -> t.with(t.b(), t.a())));

  private FoldingRules() {}

  private static boolean isLiteral(UirTerm t) {
    return t.isConstant()
        || (t.is(Plain.STACK) && t.operands().stream().allMatch(UirTerm::isConstant));
  }

  private static @Nullable UirTerm fold(UirTerm t) {
    List<UirTerm> lanes = new ArrayList<>();
    for (int lane = 0; lane < t.node().type().count(); lane++) {
      long[] values = new long[3];
      for (int at = 0; at < t.operands().size(); at++) {
        UirTerm operand = t.operands().get(at);
        values[at] = (operand.isConstant() ? operand : operand.operands().get(lane)).value();
      }
      try {
        lanes.add(
            t.rewriter()
                .constant(t.dtype(), LaneWise.compute(t.node(), values[0], values[1], values[2])));
      } catch (ArithmeticException error) {
        return null;
      }
    }
    return t.lanes() == 0 ? lanes.get(0) : t.rewriter().make(Plain.STACK, lanes, t.node().type());
  }
}
