package dev.loopless.verify.numeric;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import dev.loopless.scalar.Semantics;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/**
 * Measures what rounding can do to a result, by running again with every inexact operation a few
 * units off at random. Cancellation, ill-conditioning and a branch on a knife's edge all show.
 */
public final class Noise {
  private static final int RUNS = 6;
  private static final int ULPS = 8;
  private static final double MARGIN = 100;

  private final Random random = new Random(1);

  private final List<double[]> plain;
  private final Function<Semantics, List<double[]>> computation;
  private final List<double[]> moved;
  private final boolean lowered;
  private int runs;

  /**
   * Has made no run yet.
   *
   * @param plain what the computation gives with standard arithmetic
   * @param lowered whether it is generated code, rather than the reference evaluator
   */
  Noise(List<double[]> plain, Function<Semantics, List<double[]>> computation, boolean lowered) {
    this.lowered = lowered;
    this.plain = plain;
    this.computation = computation;
    moved = plain.stream().map(cells -> new double[cells.length]).toList();
  }

  /** After a few runs of a routine. */
  public static Noise of(Routine routine, Sample sample) {
    Noise noise =
        new Noise(
            routine.outputs(sample, Semantics.STANDARD),
            noisy -> routine.outputs(sample, noisy),
            /* lowered= */ true);
    while (noise.runs < RUNS) {
      noise.runAgain();
    }
    return noise;
  }

  void runAgain() {
    runs++;
    List<double[]> noisy = computation.apply(this::applyRoughly);
    for (int output = 0; output < plain.size(); output++) {
      double[] farthest = moved.get(output);
      for (int cell = 0; cell < farthest.length; cell++) {
        farthest[cell] =
            Math.max(farthest[cell], distance(plain.get(output)[cell], noisy.get(output)[cell]));
      }
    }
  }

  int runs() {
    return runs;
  }

  /** The farthest that a cell has moved: infinite if it became NaN. */
  public double moved(int output, int cell) {
    return moved.get(output)[cell];
  }

  /** Whether rounding may be behind a distance. Only boundless noise explains a NaN. */
  public static boolean explains(double noise, double distance) {
    return Double.isInfinite(noise) || distance <= MARGIN * noise;
  }

  /** Zero between two NaNs, and infinite between a NaN and a number. */
  static double distance(double a, double b) {
    if (Double.compare(a, b) == 0) {
      return 0;
    }
    return Double.isNaN(a - b) ? Double.POSITIVE_INFINITY : Math.abs(a - b);
  }

  /** The largest finite magnitude. */
  static double magnitude(double[] cells) {
    double largest = 0;
    for (double cell : cells) {
      largest = Double.isFinite(cell) ? Math.max(largest, Math.abs(cell)) : largest;
    }
    return largest;
  }

  private long applyRoughly(ScalarOp op, DType dtype, long a, long b, long c) {
    long result = Scalars.apply(op, dtype, a, b, c);
    if (!dtype.isFloat() || !rounds(op)) {
      return result;
    }
    double number = dtype.decode(result);
    if (leftTheRange(op, dtype.decode(a), dtype.decode(b), dtype.decode(c), number)) {
      double least = dtype == DType.F32 ? Float.MIN_NORMAL : Double.MIN_NORMAL;
      return dtype.encode(Math.copySign(number == 0 ? least : 1 / least, number));
    }
    if (number == 0) {
      // The sign of a zero depends on the order of a sum, and atan(y, x) jumps with it.
      return dtype.encode(random.nextBoolean() ? 0.0 : -0.0);
    }
    double unit = dtype.ulp(number);
    // Where floats are 1 apart, vector code is rounding to a whole number on purpose.
    boolean kept = !Double.isFinite(number) || (lowered && unit == 1);
    return kept ? result : dtype.encode(number + unit * (random.nextInt(2 * ULPS + 1) - ULPS));
  }

  /** Underflow and overflow lose the whole number, which the edge of the range then stands for. */
  private static boolean leftTheRange(ScalarOp op, double a, double b, double c, double result) {
    boolean ordinary = a != 0 && b != 0 && Double.isFinite(a) && Double.isFinite(b);
    return switch (op) {
      case MUL, FDIV, RECIP, EXP, POW -> ordinary && (result == 0 || Double.isInfinite(result));
      case FMA -> ordinary && (Double.isInfinite(result) || (result == 0 && c == 0));
      default -> false;
    };
  }

  private static boolean rounds(ScalarOp op) {
    return switch (op) {
      case ADD, SUB, MUL, FMA, FDIV, RECIP, SQRT -> true;
      default -> op.isElementary();
    };
  }
}
