package dev.loopless.reference;

import static dev.loopless.reference.Quantity.Special.ABSENT;
import static dev.loopless.reference.Quantity.Special.OPEN;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.COS;
import static dev.loopless.scalar.ScalarOp.COSH;
import static dev.loopless.scalar.ScalarOp.EXP;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.HYPOT;
import static dev.loopless.scalar.ScalarOp.LOG;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.QUOT;
import static dev.loopless.scalar.ScalarOp.ROUND;
import static dev.loopless.scalar.ScalarOp.SIN;
import static dev.loopless.scalar.ScalarOp.SINH;
import static dev.loopless.scalar.ScalarOp.SQRT;
import static dev.loopless.scalar.ScalarOp.SUB;

import dev.loopless.reference.Quantity.Dual;
import dev.loopless.reference.Quantity.Plain;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import java.util.Arrays;
import java.util.function.BinaryOperator;

/**
 * Scalar operations on quantities of one dtype. The rules for slopes are written with these same
 * operations, which is what makes derivatives nest.
 */
record DualArithmetic(DType dtype, Calculator calculator) {
  Quantity of(double number) {
    return new Plain(dtype.encode(number));
  }

  /** NaN if it is open. */
  double number(Quantity x) {
    Quantity bare = x.bare();
    return bare == OPEN ? Double.NaN : dtype.decode(bits(bare));
  }

  /** For results of work that may be done in any order, where one order may overflow alone. */
  Quantity openUnlessFinite(Quantity x) {
    return Double.isFinite(number(x)) ? x : calculator.open();
  }

  Quantity plus(Quantity a, Quantity b) {
    return apply(ADD, a, b);
  }

  Quantity minus(Quantity a, Quantity b) {
    return apply(SUB, a, b);
  }

  Quantity times(Quantity a, Quantity b) {
    return apply(MUL, a, b);
  }

  Quantity over(Quantity a, Quantity b) {
    return apply(FDIV, a, b);
  }

  Quantity apply(ScalarOp op, Quantity a) {
    return apply(op, a, ABSENT);
  }

  Quantity apply(ScalarOp op, Quantity a, Quantity b) {
    calculator.step();
    if (a == ABSENT && op == FDIV && number(b) == 0) {
      // The slope of a branch not taken is absent here, but may be a plain 0 in compiled code.
      return calculator.open();
    } else if (a == ABSENT && (op == MUL || op == FDIV || op == NEG)) {
      return ABSENT;
    } else if (b == ABSENT && (op == MUL || op == ADD || op == SUB)) {
      return op == MUL ? ABSENT : a;
    } else if (a == ABSENT && (op == ADD || op == SUB)) {
      return op == ADD ? b : apply(NEG, b);
    } else if (a == OPEN || b == OPEN) {
      Quantity other = a == OPEN ? b : a;
      boolean settles =
          dtype == DType.BOOL && op == (number(other) == 0 ? ScalarOp.AND : ScalarOp.OR);
      return settles ? other : OPEN;
    }
    int depth = Math.max(a.depth(), b.depth());
    if (depth == 0) {
      return new Plain(calculator.apply(op, dtype, bits(a), bits(b)));
    }
    Quantity value = apply(op, a.valueAt(depth), b.valueAt(depth));
    BinaryOperator<Quantity> rule = slope(op, a.valueAt(depth), b.valueAt(depth), value);
    Quantity[] slopes = new Quantity[((Dual) (a.depth() == depth ? a : b)).slopes().length];
    boolean varies = false;
    for (int direction = 0; direction < slopes.length; direction++) {
      Quantity da = a.slopeAt(depth, direction);
      Quantity db = b.slopeAt(depth, direction);
      slopes[direction] = da == ABSENT && db == ABSENT ? ABSENT : rule.apply(da, db);
      varies |= slopes[direction] != ABSENT;
    }
    return varies ? new Dual(depth, value, slopes) : value;
  }

  /** The choice is a structural zero only if both sides are. */
  Quantity choose(Quantity condition, Quantity then, Quantity otherwise) {
    if (condition == OPEN) {
      return OPEN;
    }
    Quantity chosen = bits(condition) != 0 ? then : otherwise;
    return chosen == ABSENT && (then != ABSENT || otherwise != ABSENT) ? of(0) : chosen;
  }

  Quantity convert(DType from, Quantity x) {
    if (x instanceof Dual dual) {
      Quantity[] slopes = new Quantity[dual.slopes().length];
      Arrays.setAll(slopes, direction -> convert(from, dual.slopes()[direction]));
      Quantity value = convert(from, dual.value());
      return dtype == DType.BOOL ? value : new Dual(dual.depth(), value, slopes);
    }
    return x instanceof Plain plain ? new Plain(Scalars.cast(from, dtype, plain.bits())) : x;
  }

  /** The slope of {@code y = op(a, b)}, from the slopes of {@code a} and {@code b}. */
  private BinaryOperator<Quantity> slope(ScalarOp op, Quantity a, Quantity b, Quantity y) {
    return switch (op) {
      case ADD, SUB, NEG -> (da, db) -> apply(op, da, db);
      case MUL -> (da, db) -> plus(times(da, b), times(a, db));
      case FDIV -> (da, db) -> over(minus(da, times(y, db)), b);
      case RECIP -> scaled(apply(NEG, over(y, a)));
      case REM, MOD -> scaled(of(1), apply(NEG, wholeQuotient(a, b, y)));
      case MAX -> switching(number(a) - number(b), (da, db) -> da, (da, db) -> db);
      case MIN -> switching(number(a) - number(b), (da, db) -> db, (da, db) -> da);
      case ABS -> switching(number(a), scaled(of(1)), scaled(of(-1)));
      case COPYSIGN -> scaled(number(a) == 0 ? calculator.open() : of(number(y) / number(a)));
      case SQRT -> scaled(over(of(0.5), y));
      case SIN -> scaled(apply(COS, a));
      case COS -> scaled(apply(NEG, apply(SIN, a)));
      case TAN -> scaled(inverseSquare(apply(COS, a)));
      case ASIN -> scaled(over(of(1), apply(SQRT, minus(of(1), times(a, a)))));
      case ACOS -> scaled(over(of(-1), apply(SQRT, minus(of(1), times(a, a)))));
      case ATAN -> scaled(inverseSquare(apply(HYPOT, a, of(1))));
      case ATAN2 -> {
        Quantity radius = apply(HYPOT, a, b);
        yield scaled(over(over(b, radius), radius), apply(NEG, over(over(a, radius), radius)));
      }
      case SINH -> scaled(apply(COSH, a));
      case COSH -> scaled(apply(SINH, a));
      case TANH -> scaled(inverseSquare(apply(COSH, a)));
      case EXP -> scaled(y);
      case EXPM1 -> scaled(apply(EXP, a));
      case LOG -> (da, db) -> over(da, a);
      case LOG1P -> (da, db) -> over(da, plus(of(1), a));
      case POW -> {
        Quantity byBase = times(b, apply(POW, a, minus(b, of(1))));
        yield (da, db) ->
            plus(times(da, byBase), db == ABSENT ? ABSENT : times(db, times(y, apply(LOG, a))));
      }
      case HYPOT -> number(y) == 0 ? this::atKink : scaled(over(a, y), over(b, y));
      case FLOOR, CEIL, TRUNC, ROUND, DIV, QUOT, SHL, SHR, AND, OR, XOR, NOT, CMPLT, CMPLE, CMPEQ ->
          (da, db) -> ABSENT;
      case FMA, WHERE -> throw new IllegalArgumentException(op + " takes three operands");
    };
  }

  private BinaryOperator<Quantity> scaled(Quantity byA) {
    return (da, db) -> times(da, byA);
  }

  private BinaryOperator<Quantity> scaled(Quantity byA, Quantity byB) {
    return (da, db) -> plus(times(da, byA), times(db, byB));
  }

  private BinaryOperator<Quantity> switching(
      double side, BinaryOperator<Quantity> above, BinaryOperator<Quantity> below) {
    return side > 0 ? above : side < 0 ? below : this::atKink;
  }

  /** The whole function may be smooth where a part has a kink, which the part cannot know. */
  private Quantity atKink(Quantity da, Quantity db) {
    return calculator.open();
  }

  private Quantity inverseSquare(Quantity x) {
    return over(over(of(1), x), x);
  }

  private Quantity wholeQuotient(Quantity a, Quantity b, Quantity remainder) {
    return dtype.isFloat() ? apply(ROUND, over(minus(a, remainder), b)) : apply(QUOT, a, b);
  }

  /** Zero has the same bits in every dtype. */
  private static long bits(Quantity bare) {
    return bare instanceof Plain plain ? plain.bits() : 0;
  }
}
