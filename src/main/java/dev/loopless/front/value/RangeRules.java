package dev.loopless.front.value;

import dev.loopless.matrix.AlgebraVisitor;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/** The range of each entry of an integer node, from those of its operands. */
record RangeRules(Function<Entry, Interval> range, Arm arm)
    implements AlgebraVisitor<IntFunction<Interval>> {

  /** The range of a value wherever a condition has a truth. */
  interface Arm {
    Interval of(Entry value, Entry condition, boolean truth);
  }

  @Override
  public IntFunction<Interval> opaque(Expr expr) {
    return at -> Interval.full(expr.dtype());
  }

  private IntFunction<Interval> unchanged(Expr expr) {
    return at -> range.apply(new Entry(expr.operand(0), at));
  }

  @Override
  public IntFunction<Interval> constant(Expr expr, Op.Constant op) {
    return at -> Interval.of(op.values().get(at));
  }

  @Override
  public IntFunction<Interval> variable(Expr expr, Op.Variable op) {
    return unchanged(expr);
  }

  @Override
  public IntFunction<Interval> directions(Expr expr, Op.Directions op) {
    return unchanged(expr);
  }

  @Override
  public IntFunction<Interval> gather(Expr expr, Op.Gather op) {
    return at -> range.apply(new Entry(expr.operand(op.picks().operand(at)), op.picks().entry(at)));
  }

  @Override
  public IntFunction<Interval> transpose(Expr expr, Op.Transpose op) {
    return at -> range.apply(new Entry(expr.operand(0), expr.shape().mirror(at)));
  }

  @Override
  public IntFunction<Interval> cast(Expr expr, Op.Cast op) {
    return expr.operand(0).dtype().compareTo(op.dtype()) <= 0 ? unchanged(expr) : opaque(expr);
  }

  @Override
  public IntFunction<Interval> lookup(Expr expr, Op.Lookup op) {
    LongSummaryStatistics cells = op.table().cells().summaryStatistics();
    return at -> new Interval(cells.getMin(), cells.getMax());
  }

  @Override
  public IntFunction<Interval> product(Expr expr, Op.Product op) {
    return opaque(expr);
  }

  @Override
  public IntFunction<Interval> sum(Expr expr, Op.Sum op) {
    return only ->
        IntStream.range(0, expr.operand(0).shape().size())
            .mapToObj(unchanged(expr))
            .reduce(Interval.of(0), (a, b) -> corners(a, b, Math::addExact));
  }

  @Override
  public IntFunction<Interval> elementwise(Expr expr, Op.Elementwise op) {
    if (expr.dtype() != DType.I64) {
      return opaque(expr);
    }
    return at -> {
      List<Entry> operands =
          expr.operands().stream().map(each -> Entry.broadcast(each, expr.shape(), at)).toList();
      Entry first = operands.get(0);
      Entry last = operands.get(operands.size() - 1);
      return op.op() == ScalarOp.WHERE
          ? arm.of(operands.get(1), first, true).union(arm.of(last, first, false))
          : arithmetic(op.op(), range.apply(first), range.apply(last));
    };
  }

  private static Interval arithmetic(ScalarOp op, Interval a, Interval b) {
    Interval any = Interval.full(DType.I64);
    return switch (op) {
      case ADD -> corners(a, b, Math::addExact);
      case SUB -> corners(a, b, Math::subtractExact);
      case MUL -> corners(a, b, Math::multiplyExact);
      case NEG -> corners(Interval.of(0), a, Math::subtractExact);
      case MIN -> corners(a, b, Math::min);
      case MAX -> corners(a, b, Math::max);
      case ABS ->
          a.min() == Long.MIN_VALUE ? any : new Interval(Math.max(0, a.min()), a.magnitude());
      case QUOT -> b.min() > 0 ? corners(a, b, (x, y) -> x / y) : any;
      case REM ->
          b.min() >= 0 && b.max() > 0
              ? a.union(Interval.of(0)).intersect(new Interval(1 - b.max(), b.max() - 1))
              : any;
      case AND ->
          b.min() >= 0 ? new Interval(0, b.max()) : a.min() >= 0 ? new Interval(0, a.max()) : any;
      default -> any;
    };
  }

  /** For an operation that is monotonic in each operand. If it may wrap, it may give anything. */
  private static Interval corners(Interval a, Interval b, LongBinaryOperator exact) {
    try {
      return Interval.of(exact.applyAsLong(a.min(), b.min()))
          .union(Interval.of(exact.applyAsLong(a.min(), b.max())))
          .union(Interval.of(exact.applyAsLong(a.max(), b.min())))
          .union(Interval.of(exact.applyAsLong(a.max(), b.max())));
    } catch (ArithmeticException overflow) {
      return Interval.full(DType.I64);
    }
  }
}
