package dev.loopless.lang.matexpr.builtin;

import java.math.BigInteger;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A range of floats, with Julia's length and entries. Where all three bounds are the roundings of
 * simple fractions, the range is that of the fractions: {@code 0:0.1:0.3} ends at 0.3, although
 * {@code 3 * 0.1} is larger. Otherwise the floats are taken as they are.
 */
record FloatRange(long count, IntToDoubleFunction entry) {
  /** The largest numerator and denominator of a simple fraction. */
  private static final long SIMPLE = 1L << 24;

  /** Every integer up to this size is an f64. */
  private static final double EXACT = 0x1p53;

  private record Fraction(long numerator, long denominator) {
    /**
     * The first convergent of a number's continued fraction that rounds to it, if that is simple.
     */
    static @Nullable Fraction roundingTo(double number) {
      Fraction earlier = new Fraction(0, 1);
      Fraction latest = new Fraction(1, 0);
      for (double rest = number; Math.abs(rest) <= SIMPLE; rest = 1 / (rest % 1)) {
        long whole = (long) rest;
        Fraction next =
            new Fraction(
                whole * latest.numerator + earlier.numerator,
                whole * latest.denominator + earlier.denominator);
        if (Math.abs(next.numerator) > SIMPLE || Math.abs(next.denominator) > SIMPLE) {
          return null;
        } else if ((double) next.numerator / next.denominator == number) {
          return new Fraction(
              next.numerator * Long.signum(next.denominator), Math.abs(next.denominator));
        }
        earlier = latest;
        latest = next;
      }
      return null;
    }
  }

  static FloatRange of(double first, double step, double last) {
    FloatRange exact = ofFractions(first, step, last);
    if (exact != null) {
      return exact;
    }
    double steps = (last - first) / step;
    double nearest = Math.rint(steps);
    double end = first + nearest * step;
    boolean overshoots = step > 0 ? end > last : end < last;
    long count = steps < 0 ? 0 : (long) (overshoots ? nearest : nearest + 1);
    return new FloatRange(count, at -> first + at * step);
  }

  private static @Nullable FloatRange ofFractions(double first, double step, double last) {
    Fraction from = Fraction.roundingTo(first);
    Fraction by = Fraction.roundingTo(step);
    Fraction to = Fraction.roundingTo(last);
    if (from == null || by == null || to == null) {
      return null;
    }
    long shared =
        BigInteger.valueOf(from.denominator).gcd(BigInteger.valueOf(by.denominator)).longValue();
    long denominator = from.denominator / shared * by.denominator;
    if (Math.max(Math.abs(first), Math.abs(step)) * denominator > EXACT) {
      return null;
    }
    long start = from.numerator * (denominator / from.denominator);
    long stride = by.numerator * (denominator / by.denominator);
    long span = to.numerator * denominator - start * to.denominator;
    long unit = stride * to.denominator;
    long count = unit == 0 ? 0 : Math.max(0, (span + unit) / unit);
    // These products can wrap around, as Julia's do, so the count must also suit the floats.
    boolean suits =
        isBetween(first, first + (count - 1) * step, last + step / 2)
            && !isBetween(first, first + count * step, last);
    return suits ? new FloatRange(count, at -> (double) (start + at * stride) / denominator) : null;
  }

  private static boolean isBetween(double one, double number, double other) {
    return Math.min(one, other) <= number && number <= Math.max(one, other);
  }
}
