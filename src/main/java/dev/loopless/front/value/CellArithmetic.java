package dev.loopless.front.value;

import static dev.loopless.scalar.ScalarOp.NEG;

import dev.loopless.matrix.Values;
import dev.loopless.scalar.Absence;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Arithmetic on constant cells, in which a structural zero is an absent term. */
final class CellArithmetic {
  private CellArithmetic() {}

  /** The dtype in which the source's constants of a dtype are held and folded. */
  static DType widened(DType dtype) {
    return dtype.isFloat() ? DType.F64 : dtype;
  }

  static Cell computed(Values values, int at) {
    return values.dtype() == DType.F32
        ? new Cell.Single(DType.F32.encode(values.number(at)))
        : new Cell.Constant(values.get(at));
  }

  static Cell cast(Cell cell, DType from, DType to) {
    return isZero(cell) ? cell : new Cell.Constant(Scalars.cast(from, widened(to), cell.bits()));
  }

  static Cell apply(ScalarOp op, DType dtype, IntFunction<Cell> operand) {
    Cell a = operand.apply(0);
    Cell b = op.arity() > 1 ? operand.apply(1) : a;
    Cell c = op.arity() > 2 ? operand.apply(2) : a;
    if (op == ScalarOp.WHERE) {
      return a.bits() != 0 ? b : c;
    }
    return switch (Absence.of(op, i -> isZero(i == 0 ? a : b))) {
      case ABSENT -> Cell.Structural.ZERO;
      case FIRST -> a;
      case SECOND -> b;
      case MINUS_SECOND -> compute(NEG, dtype, b, b, b);
      case COMPUTED -> compute(op, dtype, a, b, c);
    };
  }

  private static Cell compute(ScalarOp op, DType dtype, Cell a, Cell b, Cell c) {
    boolean single = Stream.of(a, b, c).anyMatch(Cell.Single.class::isInstance);
    DType precision = single ? dtype : widened(dtype);
    long bits = Scalars.apply(op, precision, a.bits(), b.bits(), c.bits());
    return op.result(precision) == DType.F32 ? new Cell.Single(bits) : new Cell.Constant(bits);
  }

  private static boolean isZero(Cell cell) {
    return cell == Cell.Structural.ZERO;
  }
}
