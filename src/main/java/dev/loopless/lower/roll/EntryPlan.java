package dev.loopless.lower.roll;

import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Datum;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * How to compute one entry: its steps in postfix order, and the numbers that they take. Entries
 * with equal steps can share a loop.
 */
final class EntryPlan {
  /** One step. */
  sealed interface Part {}

  /** Reads the cell at the next number. */
  record Read(Area area) implements Part {}

  /** A known number. */
  record Known(Datum.Literal literal) implements Part {}

  /** Runs the inner loop of a product with the next four numbers. */
  record Summed(ProductLoop loop, DType dtype) implements Part {}

  /** Applies an operation to the last few values. */
  record Applied(Op op, int arity) implements Part {}

  private static final Set<ScalarOp> PLAIN =
      Set.of(ScalarOp.ADD, ScalarOp.SUB, ScalarOp.NEG, ScalarOp.MUL);

  final List<Part> parts = new ArrayList<>();
  final List<Integer> numbers = new ArrayList<>();

  void read(Spot spot) {
    Area area = spot.area();
    if (spot.isLiteral()) {
      parts.add(new Known(new Datum.Literal(area.dtype(), area.data().get(0))));
    } else {
      parts.add(new Read(area));
      numbers.add(spot.offset());
    }
  }

  void zero(DType dtype) {
    parts.add(new Known(new Datum.Literal(dtype, 0)));
  }

  void sum(ProductLoop loop, int entry, DType dtype) {
    parts.add(new Summed(loop, dtype));
    Arrays.stream(loop.numbers(entry)).forEach(numbers::add);
  }

  void apply(Op op, int arity) {
    parts.add(new Applied(op, arity));
  }

  /** Whether it reads no cell of an array but one. */
  boolean readsAtMost(Area area, int offset) {
    int next = 0;
    for (Part part : parts) {
      if (part instanceof Summed summed) {
        next += 4;
        if (summed.loop.reads(area)) {
          return false;
        }
      } else if (part instanceof Read read
          && numbers.get(next++) != offset
          && read.area.equals(area)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether some steps can be one C expression. Any others become a straight-line function, which
   * keeps products from fusing where they must not, and has its own elementary functions.
   */
  static boolean isPlain(List<Part> parts, DType dtype) {
    boolean multiplies = false;
    boolean asWritten = false;
    for (Part part : parts) {
      if (part instanceof Applied applied) {
        if (!(applied.op instanceof Op.Elementwise each
            && PLAIN.contains(each.op())
            && dtype.isFloat())) {
          return false;
        }
        multiplies |= each.op() == ScalarOp.MUL;
        asWritten |= each.rounding() == Op.Rounding.AS_WRITTEN;
      }
    }
    return !(multiplies && asWritten);
  }

  /** Plain steps as an expression, given what each of them reads or sums. */
  static Datum expression(List<Part> parts, List<Datum> values) {
    List<Datum> stack = new ArrayList<>();
    int next = 0;
    for (Part part : parts) {
      if (part instanceof Applied applied) {
        List<Datum> operands = stack.subList(stack.size() - applied.arity, stack.size());
        Datum value = new Datum.Apply(((Op.Elementwise) applied.op).op(), List.copyOf(operands));
        operands.clear();
        stack.add(value);
      } else {
        stack.add(part instanceof Known known ? known.literal : values.get(next++));
      }
    }
    return stack.get(0);
  }
}
