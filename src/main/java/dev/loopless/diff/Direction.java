package dev.loopless.diff;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Picks;
import java.util.List;
import java.util.stream.IntStream;

/** An entry of a variable to differentiate by. Unlike its node, a variable's op survives passes. */
record Direction(Op variable, int entry) {
  /** The direction of each column of a Jacobian. */
  static List<Direction> of(Expr jacobian) {
    return IntStream.range(0, jacobian.shape().cols()).mapToObj(at -> of(jacobian, at)).toList();
  }

  static Direction of(Expr jacobian, int column) {
    Picks picks = ((Op.Jacobian) jacobian.op()).directions();
    return new Direction(jacobian.operand(picks.operand(column)).op(), picks.entry(column));
  }
}
