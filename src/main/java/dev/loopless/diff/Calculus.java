package dev.loopless.diff;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.ScalarOp;
import java.util.Map;

/**
 * What the derivative rule of one expression {@code y} is written with.
 *
 * @param rules the slopes that have a rule of their own, kept from one pass to the next
 */
record Calculus(
    Expr y,
    LinearGraph linear,
    ExprMemo<Differential> differentials,
    Growth growth,
    Map<Expr, SlopeRule> rules) {

  /** The differential of a slope, for the next order. */
  interface SlopeRule {
    Differential apply(Calculus at);
  }

  /** An expression's differential, in the shape of {@code y}. */
  Differential d(Expr expr) {
    return differentials.of(expr).broadcast(y.shape());
  }

  Differential zero() {
    return linear.zero(y.shape());
  }

  /** Gives a slope its own derivative rule, where differentiating its formula would lose digits. */
  Expr withRule(Expr slope, SlopeRule rule) {
    rules.putIfAbsent(slope, rule);
    return slope;
  }

  Expr number(double number) {
    return linear.graph().scalar(y.dtype(), number);
  }

  Expr free(ScalarOp op, Expr... operands) {
    // A function is written as a user would write it, so that the two are one node.
    boolean function = op.isElementary() && op != ScalarOp.POW;
    return linear
        .graph()
        .elementwise(op, function ? Op.Rounding.AS_WRITTEN : Op.Rounding.FREE, operands);
  }
}
