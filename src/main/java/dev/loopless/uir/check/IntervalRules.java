package dev.loopless.uir.check;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The interval of a node from those of its operands. These rules decide which views are valid, so
 * they are part of the language: a sharper rule for a plain op would accept programs that other
 * implementations refuse. The simplifier has sharper ones of its own.
 */
public final class IntervalRules implements Op.Visitor<List<Interval>, Optional<Interval>> {
  private static final IntervalRules RULES = new IntervalRules();

  private IntervalRules() {}

  /** Holds every lane of the node. Floats and memory get the full range. */
  public static Interval of(Node node, List<Interval> operands) {
    Interval full = Interval.full(node.dtype());
    if (node.dtype().isFloat()) {
      return full;
    }
    if (node.isConstant()) {
      return Interval.of(node.value());
    }
    Interval exact = node.dtype().isInteger() ? unwrapped(node, operands) : null;
    return exact != null && full.contains(exact) ? exact : full;
  }

  /** The interval of an integer node if integers did not wrap, or null if no rule gives one. */
  public static @Nullable Interval unwrapped(Node node, List<Interval> operands) {
    boolean fromFloat = node.op() == Plain.CAST && node.operand(0).dtype().isFloat();
    return fromFloat ? null : node.op().accept(RULES, operands).orElse(null);
  }

  @Override
  public Optional<Interval> constant(Op.Const op, List<Interval> operands) {
    return Optional.empty();
  }

  @Override
  public Optional<Interval> param(Op.Param op, List<Interval> operands) {
    return Optional.empty();
  }

  @Override
  public Optional<Interval> apply(Op.Apply op, List<Interval> operands) {
    return op.op() == ScalarOp.WHERE
        ? union(operands.subList(1, 3))
        : Optional.ofNullable(
            arithmetic(op.op(), operands.get(0), operands.get(operands.size() - 1)));
  }

  @Override
  public Optional<Interval> shuffle(Op.Shuffle op, List<Interval> operands) {
    return union(operands);
  }

  @Override
  public Optional<Interval> lookup(Op.Lookup op, List<Interval> operands) {
    return Optional.empty();
  }

  @Override
  public Optional<Interval> buffer(Op.Buffer op, List<Interval> operands) {
    return Optional.empty();
  }

  @Override
  public Optional<Interval> invoke(Op.Invoke op, List<Interval> operands) {
    return Optional.empty();
  }

  @Override
  public Optional<Interval> result(Op.Result op, List<Interval> operands) {
    return Optional.empty();
  }

  @Override
  public Optional<Interval> plain(Plain op, List<Interval> operands) {
    return switch (op) {
      case STACK -> union(operands);
      case INDEX, CAST -> Optional.of(operands.get(0));
      case FALLBACK -> union(operands.subList(1, 3));
      case CALL, BITCAST, ASSERT, ALLOC, SHRINK, LOAD, STORE, AFTER -> Optional.empty();
    };
  }

  private static @Nullable Interval arithmetic(ScalarOp op, Interval a, Interval b) {
    boolean narrow = a.isNarrow() && b.isNarrow();
    return switch (op) {
      case MAX, MIN -> corners(op, a, b);
      case ADD, SUB, MUL, NEG, NOT -> narrow ? corners(op, a, b) : null;
      case SHL, SHR -> narrow && b.min() >= 0 && b.max() < 32 ? corners(op, a, b) : null;
      case DIV, QUOT -> narrow && !b.contains(0) ? corners(op, a, b) : null;
      case MOD, REM -> b.isNarrow() && !b.contains(0) ? remainder(a, b) : null;
      case ABS -> narrow ? new Interval(0, a.magnitude()) : null;
      case AND ->
          a.min() >= 0 ? new Interval(0, a.max()) : b.min() >= 0 ? new Interval(0, b.max()) : null;
      default -> null;
    };
  }

  /** A remainder has its dividend's sign, is no larger than it, and is smaller than its divisor. */
  public static Interval remainder(Interval dividend, Interval divisor) {
    long most = Math.max(0, divisor.magnitude() - 1);
    return dividend.union(Interval.of(0)).intersect(new Interval(-most, most));
  }

  /** The range of an operation that is monotonic in each operand while the other is fixed. */
  public static Interval corners(ScalarOp op, Interval a, Interval b) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int corner = 0; corner < 4; corner++) {
      long x = corner < 2 ? a.min() : a.max();
      long value = Scalars.apply(op, DType.I64, x, corner % 2 == 0 ? b.min() : b.max(), 0);
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    return new Interval(min, max);
  }

  private static Optional<Interval> union(List<Interval> intervals) {
    Interval all = intervals.get(0);
    for (Interval interval : intervals) {
      all = all.union(interval);
    }
    return Optional.of(all);
  }
}
