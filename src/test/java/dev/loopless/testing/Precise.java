package dev.loopless.testing;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.ZERO;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.math.BigDecimal;
import java.math.MathContext;

/** Elementary functions from their Taylor series, to far more digits than a double has. */
public final class Precise {
  private static final MathContext DIGITS = new MathContext(36);

  /** Enough to reduce the largest double by π and keep all of {@link #DIGITS}. */
  private static final MathContext MANY_DIGITS = new MathContext(400);

  private static final BigDecimal TWO = BigDecimal.valueOf(2);
  private static final BigDecimal LOG_TWO = logNearOne(TWO);

  /** Machin's formula: π/4 = 4 atan(1/5) - atan(1/239). */
  public static final BigDecimal PI =
      atanOfReciprocal(5)
          .multiply(BigDecimal.valueOf(16))
          .subtract(atanOfReciprocal(239).multiply(BigDecimal.valueOf(4)));

  private Precise() {}

  /** How many units in the last place an answer is from the finite {@code op(x)}. */
  public static double ulpsOff(ScalarOp op, DType dtype, double x, double answer) {
    return ulpsOff(apply(op, x), dtype, answer);
  }

  /** The same for the angle of a finite point that lies on no axis. */
  public static double ulpsOffAngle(DType dtype, double y, double x, double answer) {
    BigDecimal turn = x > 0 ? ZERO : y > 0 ? PI : PI.negate();
    return ulpsOff(atan(exact(y).divide(exact(x), DIGITS)).add(turn), dtype, answer);
  }

  private static double ulpsOff(BigDecimal right, DType dtype, double answer) {
    // Just below a power of two, the unit is that of the float below.
    double below = right.abs().multiply(ONE.subtract(new BigDecimal("2e-16"))).doubleValue();
    double unit =
        dtype == DType.F64
            ? Math.ulp(below)
            : Math.max(Math.scalb(Math.ulp(below), 29), Float.MIN_VALUE);
    return right.subtract(new BigDecimal(answer)).abs().divide(exact(unit), DIGITS).doubleValue();
  }

  private static BigDecimal apply(ScalarOp op, double number) {
    BigDecimal x = exact(number);
    return switch (op) {
      case SIN -> sin(x);
      case COS -> cos(x);
      case TAN -> sin(x).divide(cos(x), DIGITS);
      case ATAN -> atan(x);
      case EXP -> exp(number);
      case EXPM1 -> expm1(number);
      case SINH -> expm1(number).subtract(expm1(-number)).divide(TWO);
      case COSH -> exp(number).add(exp(-number)).divide(TWO);
      case TANH -> tanh(Math.max(-100, Math.min(number, 100)));
      case LOG -> log(x);
      case LOG1P -> log(x.add(ONE));
      default -> throw new IllegalArgumentException(op.toString());
    };
  }

  /** Euler's series, which gains a bit or more with each term up to 1. */
  private static BigDecimal atan(BigDecimal x) {
    if (x.abs().compareTo(ONE) > 0) {
      return PI.divide(BigDecimal.valueOf(2L * x.signum())).subtract(atan(ONE.divide(x, DIGITS)));
    }
    BigDecimal square = x.multiply(x, DIGITS);
    BigDecimal step = square.divide(square.add(ONE, DIGITS), DIGITS);
    BigDecimal sum = ZERO;
    BigDecimal term = x.divide(square.add(ONE, DIGITS), DIGITS);
    for (long n = 2; counts(term, sum); n += 2) {
      sum = sum.add(term, DIGITS);
      term =
          term.multiply(step)
              .multiply(BigDecimal.valueOf(n))
              .divide(BigDecimal.valueOf(n + 1), DIGITS);
    }
    return sum;
  }

  private static BigDecimal tanh(double x) {
    return expm1(2 * x).divide(exp(2 * x).add(ONE), DIGITS);
  }

  private static BigDecimal cos(BigDecimal x) {
    return sin(x.add(PI.divide(TWO)));
  }

  private static BigDecimal sin(BigDecimal x) {
    MathContext whole = new MathContext(Math.max(0, x.precision() - x.scale()) + 2);
    var halfTurns = x.divide(PI.round(whole), whole).toBigInteger();
    BigDecimal r = x.subtract(new BigDecimal(halfTurns).multiply(PI));
    // The quotient was cut short, so a half turn may be left over.
    int extra = (int) Math.rint(r.doubleValue() / Math.PI);
    r = r.subtract(PI.multiply(BigDecimal.valueOf(extra)), DIGITS);
    BigDecimal step = r.multiply(r, DIGITS).negate();
    BigDecimal sum = ZERO;
    BigDecimal term = r;
    for (long n = 2; counts(term, sum); n += 2) {
      sum = sum.add(term, DIGITS);
      term = term.multiply(step).divide(BigDecimal.valueOf(n * (n + 1)), DIGITS);
    }
    return halfTurns.testBit(0) == (extra % 2 == 0) ? sum.negate() : sum;
  }

  private static BigDecimal exp(double x) {
    int k = (int) Math.rint(x / LOG_TWO.doubleValue());
    BigDecimal r = exact(x).subtract(LOG_TWO.multiply(BigDecimal.valueOf(k)), DIGITS);
    return expm1NearZero(r).add(ONE, DIGITS).multiply(TWO.pow(k, DIGITS), DIGITS);
  }

  private static BigDecimal expm1(double x) {
    return Math.abs(x) < 1 ? expm1NearZero(exact(x).round(DIGITS)) : exp(x).subtract(ONE);
  }

  private static BigDecimal expm1NearZero(BigDecimal x) {
    BigDecimal sum = ZERO;
    BigDecimal term = x;
    for (long n = 2; counts(term, sum); n++) {
      sum = sum.add(term, DIGITS);
      term = term.multiply(x).divide(BigDecimal.valueOf(n), DIGITS);
    }
    return sum;
  }

  private static BigDecimal log(BigDecimal x) {
    int k = (int) Math.rint(Math.log(x.doubleValue()) / LOG_TWO.doubleValue());
    BigDecimal m = k == 0 ? x : x.multiply(TWO.pow(-k, DIGITS), DIGITS);
    return logNearOne(m).add(LOG_TWO.multiply(BigDecimal.valueOf(k)));
  }

  /** log m = 2 atanh((m - 1) / (m + 1)). */
  private static BigDecimal logNearOne(BigDecimal m) {
    BigDecimal s = m.subtract(ONE).divide(m.add(ONE), DIGITS);
    BigDecimal square = s.multiply(s, DIGITS);
    BigDecimal sum = ZERO;
    BigDecimal power = s;
    for (long n = 1; counts(power, sum); n += 2) {
      sum = sum.add(power.divide(BigDecimal.valueOf(n), DIGITS), DIGITS);
      power = power.multiply(square, DIGITS);
    }
    return sum.multiply(TWO);
  }

  private static BigDecimal atanOfReciprocal(long q) {
    BigDecimal sum = ZERO;
    BigDecimal power = ONE.divide(BigDecimal.valueOf(q), MANY_DIGITS);
    for (long n = 1; magnitude(power) > -MANY_DIGITS.getPrecision(); n += 2) {
      sum = sum.add(power.divide(BigDecimal.valueOf(n), MANY_DIGITS), MANY_DIGITS);
      power = power.divide(BigDecimal.valueOf(-q * q), MANY_DIGITS);
    }
    return sum;
  }

  private static boolean counts(BigDecimal term, BigDecimal sum) {
    return term.signum() != 0
        && (sum.signum() == 0 || magnitude(term) > magnitude(sum) - DIGITS.getPrecision());
  }

  private static int magnitude(BigDecimal x) {
    return x.precision() - x.scale();
  }

  private static BigDecimal exact(double x) {
    return new BigDecimal(x);
  }
}
