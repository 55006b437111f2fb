package dev.loopless.scalar;

import java.util.function.BinaryOperator;

/** Whole powers of anything that can be multiplied. */
public final class Powers {
  private Powers() {}

  /** A positive power, by its binary digits: {@code x⁵} is {@code (x²)² * x}. */
  public static <T> T bySquaring(T base, long exponent, BinaryOperator<T> times) {
    T result = base;
    for (long bit = Long.highestOneBit(exponent) >>> 1; bit != 0; bit >>>= 1) {
      result = times.apply(result, result);
      result = (exponent & bit) == 0 ? result : times.apply(result, base);
    }
    return result;
  }
}
