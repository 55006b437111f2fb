package dev.loopless.matrix;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * Which entries are known at compile time. It computes as the kernel would, so it never takes
 * {@code 0 * x} or {@code x - x} for zero. A structural zero is known.
 */
public final class Constants {
  /** A longer product is left alone: the operation limit has yet to be checked. */
  private static final long MAX_FOLDED_MULTIPLICATIONS = 100_000;

  private static final OptionalLong UNKNOWN = OptionalLong.empty();
  private static final OptionalLong ZERO = OptionalLong.of(0);

  /** Stands for a matrix with no known entry besides its structural zeros. */
  private static final OptionalLong[] NONE = {};

  private final ExprMemo<OptionalLong[]> entries = new ExprMemo<>(this::fold);

  /** An entry's value, held as {@link DType} describes. */
  public OptionalLong value(Expr expr, int entry) {
    if (!expr.pattern().has(entry)) {
      return ZERO;
    } else if (expr.op() instanceof Op.Constant constant) {
      return OptionalLong.of(constant.values().get(entry));
    } else if (expr.op() instanceof Op.Input input && input.structure() == Structure.IDENTITY) {
      return OptionalLong.of(expr.dtype().encode(1));
    }
    OptionalLong[] known = entries.of(expr);
    return known.length == 0 ? UNKNOWN : known[entry];
  }

  public boolean is(Expr expr, int entry, double number) {
    OptionalLong value = value(expr, entry);
    return value.isPresent() && expr.dtype().decode(value.getAsLong()) == number;
  }

  public boolean isAll(Expr expr, double number) {
    return IntStream.range(0, expr.shape().size()).allMatch(entry -> is(expr, entry, number));
  }

  public boolean isIdentity(Expr expr) {
    return expr.shape().isSquare()
        && IntStream.range(0, expr.shape().rows())
            .allMatch(i -> is(expr, expr.shape().entry(i, i), 1))
        && expr.pattern().count() == expr.shape().rows();
  }

  public boolean isKnown(Expr expr) {
    return IntStream.range(0, expr.shape().size()).allMatch(at -> value(expr, at).isPresent());
  }

  /** The values of an expression that {@link #isKnown}. */
  public Values values(Expr expr) {
    return new Values(expr.shape(), expr.dtype(), entry -> value(expr, entry).orElseThrow());
  }

  private OptionalLong[] fold(Expr expr) {
    if (expr.operands().isEmpty() || isLongProduct(expr)) {
      return NONE;
    }
    OptionalLong[] known = new OptionalLong[expr.shape().size()];
    boolean any = false;
    for (int entry = 0; entry < known.length; entry++) {
      known[entry] = expr.pattern().has(entry) ? fold(expr, entry) : UNKNOWN;
      any |= known[entry].isPresent();
    }
    return any ? known : NONE;
  }

  private static boolean isLongProduct(Expr expr) {
    return expr.op() instanceof Op.Product
        && (expr.operands().size() != 2
            || (long) expr.shape().size() * expr.operand(0).shape().cols()
                > MAX_FOLDED_MULTIPLICATIONS);
  }

  private OptionalLong fold(Expr expr, int entry) {
    Op op = expr.op();
    Expr first = expr.operand(0);
    if (op instanceof Op.Gather gather) {
      return value(expr.operand(gather.picks().operand(entry)), gather.picks().entry(entry));
    } else if (op instanceof Op.Transpose) {
      return value(first, expr.shape().mirror(entry));
    } else if (op instanceof Op.Directions) {
      return value(first, entry);
    } else if (op instanceof Op.Cast) {
      OptionalLong from = value(first, entry);
      return from.isEmpty()
          ? UNKNOWN
          : OptionalLong.of(Scalars.cast(first.dtype(), expr.dtype(), from.getAsLong()));
    } else if (op instanceof Op.Elementwise each) {
      return elementwise(expr, each.op(), entry);
    } else if (op instanceof Op.Product) {
      return product(expr, expr.shape().row(entry), expr.shape().col(entry));
    } else if (op instanceof Op.Sum) {
      return IntStream.range(0, first.shape().size())
          .filter(first.pattern()::has)
          .mapToObj(at -> value(first, at))
          .reduce((a, b) -> apply(ScalarOp.ADD, expr.dtype(), a, b, ZERO))
          .orElseThrow();
    }
    return op instanceof Op.Norm && isAll(first, 0) ? ZERO : UNKNOWN;
  }

  private OptionalLong elementwise(Expr expr, ScalarOp op, int entry) {
    OptionalLong[] values = {ZERO, ZERO, ZERO};
    boolean[] present = new boolean[3];
    for (int i = 0; i < op.arity(); i++) {
      int at = expr.operand(i).shape().broadcastEntry(expr.shape(), entry);
      values[i] = value(expr.operand(i), at);
      present[i] = expr.operand(i).pattern().has(at);
    }
    DType dtype = expr.operand(op.arity() - 1).dtype();
    if (op == ScalarOp.WHERE) {
      return values[0].isEmpty() ? UNKNOWN : values[values[0].getAsLong() != 0 ? 1 : 2];
    } else if ((op == ScalarOp.ADD || op == ScalarOp.SUB) && !present[1]) {
      return values[0];
    } else if ((op == ScalarOp.ADD || op == ScalarOp.SUB) && !present[0]) {
      return op == ScalarOp.ADD ? values[1] : apply(ScalarOp.NEG, dtype, values[1], ZERO, ZERO);
    } else if (dtype == DType.BOOL && (op == ScalarOp.AND || op == ScalarOp.OR)) {
      OptionalLong decisive = OptionalLong.of(op == ScalarOp.OR ? 1 : 0);
      if (values[0].equals(decisive) || values[1].equals(decisive)) {
        return decisive;
      }
    }
    return apply(op, dtype, values[0], values[1], values[2]);
  }

  private OptionalLong product(Expr expr, int row, int col) {
    Expr left = expr.operand(0);
    Expr right = expr.operand(1);
    OptionalLong sum = UNKNOWN;
    for (int k = 0; k < left.shape().cols(); k++) {
      if (left.pattern().has(row, k) && right.pattern().has(k, col)) {
        OptionalLong a = value(left, left.shape().entry(row, k));
        OptionalLong b = value(right, right.shape().entry(k, col));
        OptionalLong term = apply(ScalarOp.MUL, expr.dtype(), a, b, ZERO);
        if (term.isEmpty()) {
          return UNKNOWN;
        }
        sum = sum.isEmpty() ? term : apply(ScalarOp.ADD, expr.dtype(), sum, term, ZERO);
      }
    }
    return sum;
  }

  private static OptionalLong apply(
      ScalarOp op, DType dtype, OptionalLong a, OptionalLong b, OptionalLong c) {
    if (a.isEmpty() || b.isEmpty() || c.isEmpty()) {
      return UNKNOWN;
    }
    try {
      return OptionalLong.of(Scalars.apply(op, dtype, a.getAsLong(), b.getAsLong(), c.getAsLong()));
    } catch (ArithmeticException noResult) {
      return UNKNOWN;
    }
  }
}
