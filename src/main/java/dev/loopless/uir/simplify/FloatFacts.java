package dev.loopless.uir.simplify;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.Scalars;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import java.util.List;

/**
 * What a float may be: a number from {@code min} to {@code max}, and perhaps NaN or {@code -0.0}.
 * Rounding is monotonic, so a bound is the operation on bounds, rounded in the same way.
 */
record FloatFacts(double min, double max, boolean maybeNan, boolean maybeNegativeZero) {
  private static final double INFINITY = Double.POSITIVE_INFINITY;
  static final FloatFacts ANY = new FloatFacts(-INFINITY, INFINITY, true, true);

  static FloatFacts of(UirTerm t) {
    Op op = t.node().op();
    if (t.node().isConstant()) {
      double number = t.number();
      return Double.isNaN(number)
          ? new FloatFacts(INFINITY, -INFINITY, true, false)
          : new FloatFacts(number, number, false, t.isExactly(-0.0));
    }
    if (op == Plain.CAST && !t.a().isFloat()) {
      Interval range = t.a().range();
      return new FloatFacts(converted(t, range.min()), converted(t, range.max()), false, false);
    }
    if (op == Plain.STACK || op == Plain.INDEX) {
      return union(op == Plain.STACK ? t.operands() : List.of(t.a()));
    }
    if (!(op instanceof Op.Apply apply)) {
      return ANY;
    }
    FloatFacts a = t.a().floats();
    return switch (apply.op()) {
      case ADD -> a.plus(t.b().floats()).rounded(t.dtype());
      case MUL -> (t.a().equals(t.b()) ? a.squared() : a.times(t.b().floats())).rounded(t.dtype());
      case RECIP -> a.reciprocal().rounded(t.dtype());
      case MAX -> a.greater(t.b().floats());
      case WHERE -> union(List.of(t.b(), t.c()));
      default -> ANY;
    };
  }

  /** Whether it is NaN or at least {@code +0.0}. */
  boolean isPositive() {
    return min >= 0 && !maybeNegativeZero;
  }

  boolean isPoint() {
    return min == max && !maybeNan && (min != 0 || !maybeNegativeZero);
  }

  /** Whether {@code max} of this and the other is always this. */
  boolean dominates(FloatFacts other) {
    return !other.maybeNan
        && (min > other.max || (min == other.max && (min != 0 || !maybeNegativeZero)));
  }

  private FloatFacts plus(FloatFacts b) {
    boolean opposed =
        (max == INFINITY && b.min == -INFINITY) || (min == -INFINITY && b.max == INFINITY);
    return new FloatFacts(
        orElse(min + b.min, -INFINITY),
        orElse(max + b.max, INFINITY),
        maybeNan || b.maybeNan || opposed,
        maybeNegativeZero && b.maybeNegativeZero);
  }

  private FloatFacts times(FloatFacts b) {
    double low = INFINITY;
    double high = -INFINITY;
    for (double corner : new double[] {min * b.min, min * b.max, max * b.min, max * b.max}) {
      low = Math.min(low, orElse(corner, 0));
      high = Math.max(high, orElse(corner, 0));
    }
    boolean zeroTimesInfinity = (hasZero() && b.hasInfinity()) || (hasInfinity() && b.hasZero());
    return new FloatFacts(
        low, high, maybeNan || b.maybeNan || zeroTimesInfinity, !(isPositive() && b.isPositive()));
  }

  private FloatFacts squared() {
    FloatFacts product = times(this);
    return new FloatFacts(Math.max(0, product.min), product.max, maybeNan, false);
  }

  private FloatFacts reciprocal() {
    return isPositive()
        ? new FloatFacts(1 / Math.abs(max), 1 / Math.abs(min), maybeNan, false)
        : max < 0
            ? new FloatFacts(1 / max, 1 / min, maybeNan, true)
            : new FloatFacts(-INFINITY, INFINITY, maybeNan, true);
  }

  private FloatFacts greater(FloatFacts b) {
    return new FloatFacts(
        Math.max(min, b.min),
        Math.max(max, b.max),
        maybeNan || b.maybeNan,
        (maybeNegativeZero || b.maybeNegativeZero) && !isPositive() && !b.isPositive());
  }

  private FloatFacts rounded(DType dtype) {
    double low = dtype.decode(dtype.encode(min));
    double high = dtype.decode(dtype.encode(max));
    return new FloatFacts(low, high, maybeNan, maybeNegativeZero && low <= 0 && high >= 0);
  }

  private boolean hasZero() {
    return min <= 0 && max >= 0;
  }

  private boolean hasInfinity() {
    return min == -INFINITY || max == INFINITY;
  }

  private static FloatFacts union(List<UirTerm> terms) {
    FloatFacts all = terms.get(0).floats();
    for (UirTerm term : terms) {
      FloatFacts next = term.floats();
      all =
          new FloatFacts(
              Math.min(all.min, next.min),
              Math.max(all.max, next.max),
              all.maybeNan || next.maybeNan,
              all.maybeNegativeZero || next.maybeNegativeZero);
    }
    return all;
  }

  private static double converted(UirTerm cast, long integer) {
    return cast.dtype().decode(Scalars.cast(cast.a().dtype(), cast.dtype(), integer));
  }

  private static double orElse(double number, double ifNan) {
    return Double.isNaN(number) ? ifNan : number;
  }
}
