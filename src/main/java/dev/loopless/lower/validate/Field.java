package dev.loopless.lower.validate;

import dev.loopless.scalar.DType;

/**
 * The integers modulo the prime 2⁶¹ − 1. Sums and products are exact there in any order, and two
 * different polynomials of degree d agree at a random point with a chance of only d / 2⁶¹.
 */
final class Field {
  private static final int BITS = 61;
  private static final long PRIME = (1L << BITS) - 1;

  private Field() {}

  static long add(long a, long b) {
    long sum = a + b;
    return sum >= PRIME ? sum - PRIME : sum;
  }

  static long negate(long a) {
    return a == 0 ? 0 : PRIME - a;
  }

  static long subtract(long a, long b) {
    return add(a, negate(b));
  }

  /** Since 2⁶¹ is 1 here, the bits of the product above the 61st are added to those below. */
  static long multiply(long a, long b) {
    long low = a * b;
    return add(low & PRIME, Math.multiplyHigh(a, b) << (Long.SIZE - BITS) | low >>> BITS);
  }

  /** By Euclid's algorithm. The inverse of 0 is 0. */
  static long inverse(long a) {
    long remainder = PRIME;
    long next = a;
    long factor = 0;
    long nextFactor = 1;
    while (next != 0) {
      long quotient = remainder / next;
      long afterNext = remainder - quotient * next;
      long factorAfterNext = factor - quotient * nextFactor;
      remainder = next;
      next = afterNext;
      factor = nextFactor;
      nextFactor = factorAfterNext;
    }
    return Math.floorMod(factor, PRIME);
  }

  /** One of {@code a} and {@code -a}, the same for both. */
  static long magnitude(long a) {
    return Math.min(a, negate(a));
  }

  /**
   * The element for a constant. A float is a whole number times a power of two, so it has an exact
   * image. An infinity or a NaN gets an arbitrary one that follows its sign.
   */
  static long of(DType dtype, long value) {
    if (!dtype.isFloat()) {
      return Math.floorMod(value, PRIME);
    }
    double size = Math.abs(dtype.decode(value));
    int exponent = Math.getExponent(size) - 52;
    long image =
        Double.isFinite(size)
            ? multiply((long) Math.scalb(size, -exponent), 1L << Math.floorMod(exponent, BITS))
            : arbitrary(-1, Double.doubleToLongBits(size));
    return value < 0 ? negate(image) : image;
  }

  /** An element that looks random, and is the same whenever the two numbers are. */
  static long arbitrary(long first, long second) {
    return (scramble(scramble(first) + second) >>> 1) % PRIME;
  }

  private static long scramble(long word) {
    long mixed = (word + 0x9E3779B97F4A7C15L) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ mixed >>> 29) * 0x94D049BB133111EBL;
    return mixed ^ mixed >>> 32;
  }
}
