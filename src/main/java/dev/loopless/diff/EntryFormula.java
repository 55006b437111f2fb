package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one entry is computed from others. A sum is an {@code ADD} and a norm a {@code HYPOT} of any
 * number of operands, and a cast is a sum of one.
 */
record EntryFormula(ScalarOp op, List<Entry> operands) {
  /** Null for an entry that is given, or that comes from a product or a factorization. */
  static @Nullable EntryFormula of(Entry entry) {
    Expr expr = entry.matrix();
    if (!entry.isPresent() || !covers(expr)) {
      return null;
    } else if (isReduction(expr)) {
      Expr all = expr.operand(0);
      return new EntryFormula(
          expr.op() instanceof Op.Sum ? ScalarOp.ADD : ScalarOp.HYPOT,
          IntStream.range(0, all.shape().size())
              .mapToObj(at -> new Entry(all, at).source())
              .toList());
    }
    return new EntryFormula(
        expr.op() instanceof Op.Elementwise each ? each.op() : ScalarOp.ADD,
        expr.operands().stream()
            .map(operand -> Entry.broadcast(operand, expr.shape(), entry.index()).source())
            .toList());
  }

  static boolean covers(Expr expr) {
    return expr.op() instanceof Op.Elementwise || expr.op() instanceof Op.Cast || isReduction(expr);
  }

  static boolean isReduction(Expr expr) {
    return expr.op() instanceof Op.Sum || expr.op() instanceof Op.Norm;
  }

  /** What the entries of an expression are computed from by formulas and rearrangements. */
  static List<Expr> sources(Expr expr) {
    return covers(expr) || expr.isRearrangement() ? expr.operands() : List.of();
  }

  /** Whether the operation changes its formula where an operand passes 0, or passes the other. */
  static boolean isSwitch(ScalarOp op) {
    return switch (op) {
      case ABS, COPYSIGN, MAX, MIN, CMPLT, CMPLE -> true;
      default -> false;
    };
  }

  Entry operand(int index) {
    return operands.get(index);
  }

  /** The result in double precision, with 1 and 0 for true and false. */
  double apply(double... x) {
    return switch (op) {
      case ADD, HYPOT ->
          IntStream.range(0, x.length).mapToDouble(i -> x[i]).reduce(0, this::binary);
      case WHERE -> x[0] != 0 ? x[1] : x[2];
      case NOT -> 1 - x[0];
      case AND -> Math.min(x[0], x[1]);
      case OR -> Math.max(x[0], x[1]);
      case FMA -> x[0] * x[1] + x[2];
      default -> op.accepts(DType.F64) ? binary(x[0], x[x.length - 1]) : Double.NaN;
    };
  }

  private double binary(double a, double b) {
    DType real = DType.F64;
    return op.result(real).decode(Scalars.apply(op, real, real.encode(a), real.encode(b), 0));
  }
}
