package dev.loopless.scalar;

/**
 * What each scalar operation computes, for every constant folder and the interpreter. Values are
 * held as {@link DType} describes. Elementary functions come from {@link StrictMath}, so that they
 * give the same bits on every machine.
 */
public final class Scalars {
  private Scalars() {}

  /**
   * Applies an operation to operands of a dtype. Operands past its arity are ignored.
   *
   * @throws ArithmeticException if the operation has no result, saying why
   */
  public static long apply(ScalarOp op, DType dtype, long a, long b, long c) {
    if (op == ScalarOp.WHERE) {
      return a != 0 ? b : c;
    }
    if (dtype.isFloat()) {
      return op.result(dtype)
          .encode(onFloats(op, dtype, dtype.decode(a), dtype.decode(b), dtype.decode(c)));
    }
    long wide = onIntegers(op, dtype, a, b);
    return dtype == DType.I32 ? (int) wide : dtype == DType.BOOL ? wide & 1 : wide;
  }

  /**
   * Converts a value: to a float by rounding, to an integer by truncating or wrapping.
   *
   * @throws ArithmeticException if a float does not fit the integer type
   */
  public static long cast(DType from, DType to, long value) {
    if (from.isFloat() && to.isInteger()) {
      double whole = truncate(from.decode(value));
      double bound = Math.scalb(1.0, to.bits() - 1);
      if (!(whole >= -bound && whole < bound)) {
        throw new ArithmeticException("the value does not fit an " + to);
      }
    } else if (!from.isFloat() && to != DType.BOOL) {
      // Straight from the integer: going through a double would round twice.
      return to == DType.F32
          ? to.encode((float) value)
          : to == DType.F64 ? to.encode((double) value) : to == DType.I32 ? (int) value : value;
    }
    return to.encode(from.decode(value));
  }

  /** Reads the bits of a number as another dtype of the same size. */
  public static long bitcast(DType from, DType to, long value) {
    long raw = from == DType.F32 ? narrowBits(value) : value;
    return to == DType.F32 ? widenBits((int) raw) : raw;
  }

  // A NaN's payload is moved by hand, because converting would set its quiet bit.
  private static int narrowBits(long value) {
    double number = Double.longBitsToDouble(value);
    return Double.isNaN(number)
        ? ((int) (value >>> 32) & 0xff800000) | ((int) (value >>> 29) & 0x7fffff)
        : Float.floatToRawIntBits((float) number);
  }

  private static long widenBits(int raw) {
    float number = Float.intBitsToFloat(raw);
    return Float.isNaN(number)
        ? ((long) raw << 32 & Long.MIN_VALUE) | 0x7ffL << 52 | (raw & 0x7fffffL) << 29
        : Double.doubleToRawLongBits(number);
  }

  private static long onIntegers(ScalarOp op, DType dtype, long a, long b) {
    return switch (op) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case NEG -> -a;
      case ABS -> a < 0 ? -a : a;
      case MAX -> Math.max(a, b);
      case MIN -> Math.min(a, b);
      case DIV -> a / divisor(b);
      case MOD -> a % divisor(b);
      case QUOT -> b == 0 ? 0 : a / b;
      case REM -> b == 0 ? 0 : a % b;
      case SHL -> a << count(dtype, b);
      case SHR -> a >> count(dtype, b);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case NOT -> ~a;
      case CMPLT -> a < b ? 1 : 0;
      case CMPLE -> a <= b ? 1 : 0;
      case CMPEQ -> a == b ? 1 : 0;
      default -> throw new IllegalArgumentException(op + " of " + dtype);
    };
  }

  /** For f32, rounding a double sum, product, quotient or root again is still correct rounding. */
  private static double onFloats(ScalarOp op, DType dtype, double a, double b, double c) {
    return switch (op) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case NEG -> -a;
      case ABS -> Math.abs(a);
      case MAX -> Math.max(a, b);
      case MIN -> Math.min(a, b);
      case FDIV -> a / b;
      case RECIP -> 1 / a;
      case FMA ->
          dtype == DType.F32 ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c);
      case REM -> a % b;
      case CMPLT -> a < b ? 1 : 0;
      case CMPLE -> a <= b ? 1 : 0;
      case CMPEQ -> a == b ? 1 : 0;
      case COPYSIGN -> Math.copySign(a, b);
      case FLOOR -> Math.floor(a);
      case CEIL -> Math.ceil(a);
      case TRUNC -> truncate(a);
      case ROUND -> Math.rint(a);
      case SQRT -> Math.sqrt(a);
      case SIN -> StrictMath.sin(a);
      case COS -> StrictMath.cos(a);
      case TAN -> StrictMath.tan(a);
      case ASIN -> StrictMath.asin(a);
      case ACOS -> StrictMath.acos(a);
      case ATAN -> StrictMath.atan(a);
      case ATAN2 -> StrictMath.atan2(a, b);
      case SINH -> StrictMath.sinh(a);
      case COSH -> StrictMath.cosh(a);
      case TANH -> tanh(a);
      case EXP -> StrictMath.exp(a);
      case EXPM1 -> StrictMath.expm1(a);
      case LOG -> StrictMath.log(a);
      case LOG1P -> StrictMath.log1p(a);
      // C and Julia give 1 for 1^NaN and (±1)^±Inf, where Java gives NaN.
      case POW -> a == 1 || (a == -1 && Double.isInfinite(b)) ? 1 : StrictMath.pow(a, b);
      case HYPOT -> StrictMath.hypot(a, b);
      default -> throw new IllegalArgumentException(op + " of " + dtype);
    };
  }

  /** {@link StrictMath#tanh} is up to 2.2 units off. Lambert's continued fraction is not. */
  private static double tanh(double x) {
    double a = Math.abs(x);
    if (a >= 0.55) {
      return Math.copySign(1 - 2 / (StrictMath.exp(2 * a) + 1), x);
    }
    double tail = 0;
    for (int odd = 17; odd >= 3; odd -= 2) {
      tail = a * a / (odd + tail);
    }
    return Math.copySign(a - a * tail / (1 + tail), x);
  }

  private static double truncate(double number) {
    return number < 0 ? Math.ceil(number) : Math.floor(number);
  }

  private static long divisor(long value) {
    if (value == 0) {
      throw new ArithmeticException("division by zero");
    }
    return value;
  }

  private static long count(DType dtype, long value) {
    if (value < 0 || value >= dtype.bits()) {
      throw new ArithmeticException(
          "the shift count " + value + " is outside 0…" + (dtype.bits() - 1));
    }
    return value;
  }
}
