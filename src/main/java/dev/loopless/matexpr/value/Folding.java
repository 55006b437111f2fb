package dev.loopless.matexpr.value;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import java.util.function.IntFunction;

/** Arithmetic on constant cells, in which a structural zero is an absent term. */
final class Folding {
  private Folding() {}

  static Cell cast(Cell cell, DType from, DType to) {
    return isZero(cell) ? cell : new Cell.Constant(Scalars.cast(from, to, cell.bits()));
  }

  static Cell apply(ScalarOp op, DType dtype, IntFunction<Cell> operand) {
    Cell a = operand.apply(0);
    Cell b = op.arity() > 1 ? operand.apply(1) : a;
    Cell c = op.arity() > 2 ? operand.apply(2) : a;
    Cell decided =
        switch (op) {
          case WHERE -> a.bits() != 0 ? b : c;
          case ADD -> isZero(a) ? b : isZero(b) ? a : null;
          case SUB -> isZero(b) ? a : isZero(a) ? apply(NEG, dtype, i -> b) : null;
          case MUL -> isZero(a) || isZero(b) ? Cell.Structural.ZERO : null;
          case NEG, FDIV -> isZero(a) ? a : null;
          default -> null;
        };
    return decided != null
        ? decided
        : new Cell.Constant(Scalars.apply(op, dtype, a.bits(), b.bits(), c.bits()));
  }

  private static boolean isZero(Cell cell) {
    return cell == Cell.Structural.ZERO;
  }
}
