package dev.loopless.matrix;

import dev.loopless.scalar.Absence;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Which entries are known at compile time. It computes as the kernel would, so it never takes
 * {@code 0 * x} or {@code x - x} for zero. A structural zero is known.
 *
 * <p>Where the order of a product is free, as in a slope, a partial product that leaves the normal
 * range of f32 is held as an f64, since the next factor may bring it back.
 */
public final class Constants {
  /** A longer product is left alone: the operation limit has yet to be checked. */
  private static final long MAX_FOLDED_MULTIPLICATIONS = 100_000;

  private static final Set<ScalarOp> SCALINGS = Set.of(ScalarOp.MUL, ScalarOp.FDIV, ScalarOp.NEG);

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

  /** The values of an expression that {@link #isKnown}, rounded to its dtype. */
  public Values values(Expr expr) {
    DType held = expr.dtype().isFloat() ? DType.F64 : expr.dtype();
    return new Values(expr.shape(), held, entry -> value(expr, entry).orElseThrow())
        .as(expr.dtype());
  }

  /** The known entries of an f32 matrix that are held as f64s. Any other matrix has none. */
  public DoubleStream outOfRange(Expr expr) {
    if (expr.dtype() != DType.F32) {
      return DoubleStream.empty();
    }
    return IntStream.range(0, expr.shape().size())
        .mapToDouble(entry -> DType.F64.decode(value(expr, entry).orElse(0)))
        .filter(number -> (float) number != number && !Double.isNaN(number));
  }

  /** The refusal of a constant that f32 turns into 0 or infinity. */
  public static Diagnostic lostInF32(Span place, double number) {
    String wide = DType.F64.text(DType.F64.encode(number));
    String narrow = DType.F32.text(DType.F32.encode(number));
    return Diagnostic.error(place, "the constant " + wide + " becomes " + narrow + " in f32")
        .withHelp(
            "f32 holds sizes from 1.0e-45 to 3.4e38: change the constant or the units, or group it with other constants, which are combined in f64");
  }

  private OptionalLong[] fold(Expr expr) {
    if (expr.operands().isEmpty() || isLongProduct(expr)) {
      return NONE;
    }
    OptionalLong[] known = new OptionalLong[expr.shape().size()];
    IntFunction<OptionalLong> values = expr.accept(new EntryValues());
    boolean any = false;
    for (int entry = 0; entry < known.length; entry++) {
      known[entry] = expr.pattern().has(entry) ? values.apply(entry) : UNKNOWN;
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

  /** How each entry that is present follows from the operands. */
  private final class EntryValues implements AlgebraVisitor<IntFunction<OptionalLong>> {
    @Override
    public IntFunction<OptionalLong> opaque(Expr expr) {
      return at -> UNKNOWN;
    }

    @Override
    public IntFunction<OptionalLong> directions(Expr expr, Op.Directions op) {
      return at -> value(expr.operand(0), at);
    }

    @Override
    public IntFunction<OptionalLong> gather(Expr expr, Op.Gather op) {
      return at -> value(expr.operand(op.picks().operand(at)), op.picks().entry(at));
    }

    @Override
    public IntFunction<OptionalLong> transpose(Expr expr, Op.Transpose op) {
      return at -> value(expr.operand(0), expr.shape().mirror(at));
    }

    @Override
    public IntFunction<OptionalLong> elementwise(Expr expr, Op.Elementwise op) {
      return at -> Constants.this.elementwise(expr, op, at);
    }

    @Override
    public IntFunction<OptionalLong> cast(Expr expr, Op.Cast op) {
      Expr from = expr.operand(0);
      return at ->
          value(from, at).stream().map(x -> Scalars.cast(from.dtype(), op.dtype(), x)).findAny();
    }

    @Override
    public IntFunction<OptionalLong> product(Expr expr, Op.Product op) {
      return at -> Constants.this.product(expr, expr.shape().row(at), expr.shape().col(at));
    }

    @Override
    public IntFunction<OptionalLong> sum(Expr expr, Op.Sum op) {
      Expr terms = expr.operand(0);
      return only ->
          IntStream.range(0, terms.shape().size())
              .filter(terms.pattern()::has)
              .mapToObj(at -> value(terms, at))
              .reduce((a, b) -> apply(ScalarOp.ADD, expr.dtype(), a, b, ZERO))
              .orElseThrow();
    }

    @Override
    public IntFunction<OptionalLong> norm(Expr expr, Op.Norm op) {
      return only -> isAll(expr.operand(0), 0) ? ZERO : UNKNOWN;
    }
  }

  private OptionalLong elementwise(Expr expr, Op.Elementwise each, int entry) {
    ScalarOp op = each.op();
    OptionalLong[] values = {ZERO, ZERO, ZERO};
    for (int i = 0; i < op.arity(); i++) {
      int at = expr.operand(i).shape().broadcastEntry(expr.shape(), entry);
      values[i] = value(expr.operand(i), at);
    }
    DType dtype = expr.operand(op.arity() - 1).dtype();
    Absence absence = each.absence(expr.operands(), expr.shape(), entry);
    if (op == ScalarOp.WHERE) {
      return values[0].isEmpty() ? UNKNOWN : values[values[0].getAsLong() != 0 ? 1 : 2];
    } else if (absence == Absence.FIRST || absence == Absence.SECOND) {
      return values[absence == Absence.FIRST ? 0 : 1];
    } else if (absence == Absence.MINUS_SECOND) {
      return apply(ScalarOp.NEG, dtype, values[1], ZERO, ZERO);
    } else if (dtype == DType.BOOL && (op == ScalarOp.AND || op == ScalarOp.OR)) {
      OptionalLong decisive = OptionalLong.of(op == ScalarOp.OR ? 1 : 0);
      if (values[0].equals(decisive) || values[1].equals(decisive)) {
        return decisive;
      }
    }
    return each.rounding() == Op.Rounding.FREE && SCALINGS.contains(op)
        ? heldWide(op, dtype, values[0], values[1])
        : apply(op, dtype, values[0], values[1], values[2]);
  }

  /** A result that leaves the normal range of f32 is kept as an f64. */
  private static OptionalLong heldWide(ScalarOp op, DType dtype, OptionalLong a, OptionalLong b) {
    if (dtype == DType.F32) {
      OptionalLong wide = apply(op, DType.F64, a, b, ZERO);
      double size = Math.abs(DType.F64.decode(wide.orElse(0)));
      if (size < Float.MIN_NORMAL || size > Float.MAX_VALUE) {
        return wide;
      }
    }
    return apply(op, dtype, a, b, ZERO);
  }

  private OptionalLong product(Expr expr, int row, int col) {
    Expr left = expr.operand(0);
    Expr right = expr.operand(1);
    OptionalLong sum = UNKNOWN;
    for (int k = 0; k < left.shape().cols(); k++) {
      if (left.pattern().has(row, k) && right.pattern().has(k, col)) {
        OptionalLong a = value(left, left.shape().entry(row, k));
        OptionalLong b = value(right, right.shape().entry(k, col));
        OptionalLong term = heldWide(ScalarOp.MUL, expr.dtype(), a, b);
        if (term.isEmpty()) {
          return UNKNOWN;
        }
        sum = sum.isEmpty() ? term : heldWide(ScalarOp.ADD, expr.dtype(), sum, term);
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
