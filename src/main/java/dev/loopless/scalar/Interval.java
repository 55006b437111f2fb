package dev.loopless.scalar;

/** The integers from {@code min} to {@code max}, both included. A {@code bool} is 0 or 1. */
public record Interval(long min, long max) {
  private static final Interval BOOL = new Interval(0, 1);
  private static final Interval I32 = new Interval(Integer.MIN_VALUE, Integer.MAX_VALUE);
  private static final Interval I64 = new Interval(Long.MIN_VALUE, Long.MAX_VALUE);

  public static Interval of(long value) {
    return new Interval(value, value);
  }

  /** Every value of a dtype, as it is held in a {@code long}. */
  public static Interval full(DType dtype) {
    return dtype == DType.BOOL ? BOOL : dtype == DType.I32 ? I32 : I64;
  }

  public boolean isPoint() {
    return min == max;
  }

  public boolean contains(long value) {
    return min <= value && value <= max;
  }

  public boolean contains(Interval other) {
    return min <= other.min && other.max <= max;
  }

  /** Whether sums and products of such values cannot overflow a {@code long}. */
  public boolean isNarrow() {
    return I32.contains(this);
  }

  /** The largest absolute value of a narrow interval. */
  public long magnitude() {
    return Math.max(-min, max);
  }

  public Interval union(Interval other) {
    return new Interval(Math.min(min, other.min), Math.max(max, other.max));
  }

  /**
   * The common part, or this interval if there is none: such code never runs, so either will do.
   */
  public Interval intersect(Interval other) {
    long low = Math.max(min, other.min);
    long high = Math.min(max, other.max);
    return low > high ? this : new Interval(low, high);
  }

  @Override
  public String toString() {
    return min + "…" + max;
  }
}
