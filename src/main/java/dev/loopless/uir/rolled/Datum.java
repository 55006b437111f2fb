package dev.loopless.uir.rolled;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.function.UnaryOperator;

/** An expression in a {@link Procedure}. */
public sealed interface Datum permits Counter, Offset, Datum.Cell, Datum.Literal, Datum.Apply {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of expression. */
  interface Visitor<R> {
    R counter(Counter counter);

    R offset(Offset offset);

    R cell(Cell cell);

    R literal(Literal literal);

    R apply(Apply apply);
  }

  default DType dtype() {
    return DType.I32;
  }

  /** The same with each cell replaced, those inside its offset first. */
  default Datum mapCells(UnaryOperator<Cell> change) {
    return this;
  }

  static Datum number(DType dtype, double number) {
    return new Literal(dtype, dtype.encode(number));
  }

  static Datum apply(ScalarOp op, Datum... operands) {
    return new Apply(op, List.of(operands));
  }

  /** One number in memory. Passed for an array, it is that array's first cell. */
  record Cell(Area area, Offset offset) implements Datum {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.cell(this);
    }

    @Override
    public DType dtype() {
      return area.dtype();
    }

    @Override
    public Cell mapCells(UnaryOperator<Cell> change) {
      return change.apply(area.at(offset.mapCells(change)));
    }
  }

  /** A known number, held as {@link DType} describes. */
  record Literal(@Override DType dtype, long value) implements Datum {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.literal(this);
    }
  }

  /** An operation of one or two operands, which a C compiler may fuse with its neighbours. */
  record Apply(ScalarOp op, List<Datum> operands) implements Datum {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.apply(this);
    }

    @Override
    public DType dtype() {
      return op.result(operands.get(0).dtype());
    }

    @Override
    public Datum mapCells(UnaryOperator<Cell> change) {
      return new Apply(op, operands.stream().map(operand -> operand.mapCells(change)).toList());
    }
  }
}
