package dev.loopless.verify.sample;

import dev.loopless.abi.Parameter;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded arguments. No one distribution reaches every branch and domain, so several take turns. */
public final class RandomSamples {
  private enum Kind {
    /** Between -2 and 2, with square matrices well conditioned and symmetric ones definite. */
    WELL_POSED,
    /** Between -2 and 2, so that solves pivot and factorizations fail. */
    SIGNED,
    /** Well posed, symmetric and below 1: inside the domains of log, asin and cholesky. */
    POSITIVE,
    /** Small whole numbers, for zeros, ties and singular matrices. */
    WHOLE,
    /** Well posed and symmetric, with each argument on a scale of its own. */
    SCALED,
    /** Signed, with a few of {@link #EXTREMES}. */
    EXTREME,
    /** Signed, with one number in four NaN. */
    MISSING
  }

  private static final double[] EXTREMES = {
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    0.0,
    -0.0,
    1e300,
    -1e30,
    3e9,
    1e-40,
    -1e-310
  };

  /** A loop may never end on a random input, so one that takes longer than this is given up. */
  public static final long MOST_TURNS = 2000;

  private final Random random;

  private RandomSamples(long seed) {
    random = new Random(seed);
  }

  public static List<Sample> of(List<Parameter> inputs, int count, long seed) {
    RandomSamples source = new RandomSamples(seed);
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Kind kind = Kind.values()[i % Kind.values().length];
      samples.add(
          new Sample(
              "random input " + (i + 1),
              inputs.stream().map(input -> source.argument(input, kind)).toList(),
              kind == Kind.EXTREME,
              MOST_TURNS));
    }
    return samples;
  }

  private Values argument(Parameter input, Kind kind) {
    Shape shape = input.shape();
    if (!input.dtype().isFloat()) {
      return new Values(shape, input.dtype(), at -> input.dtype().encode(whole(input, kind)));
    }
    double scale = kind == Kind.SCALED ? StrictMath.pow(10, uniform(-4, 3)) : 1;
    double[] free = new double[shape.size()];
    for (int at = 0; at < free.length; at++) {
      boolean diagonal = shape.isSquare() && !shape.isScalar() && shape.row(at) == shape.col(at);
      free[at] = scale * (diagonal ? onDiagonal(kind, shape) : number(kind, shape));
    }
    boolean mirrored =
        input.structure() == Structure.SYMMETRIC
            || (shape.isSquare() && (kind == Kind.POSITIVE || kind == Kind.SCALED));
    return new Values(
        shape, input.dtype(), at -> input.dtype().encode(structured(input, free, at, mirrored)));
  }

  private static double structured(Parameter input, double[] free, int at, boolean mirrored) {
    Shape shape = input.shape();
    if (input.structure().isZero(shape.row(at), shape.col(at))) {
      return 0;
    }
    if (input.structure() == Structure.IDENTITY) {
      return 1;
    }
    return free[mirrored ? Math.max(at, shape.mirror(at)) : at];
  }

  /** A diagonal that outweighs the rest of its row makes a symmetric matrix positive definite. */
  private double onDiagonal(Kind kind, Shape shape) {
    return switch (kind) {
      case WELL_POSED, SCALED -> 2 * shape.rows() - random.nextDouble();
      case POSITIVE -> uniform(0.9, 1);
      case SIGNED, WHOLE, EXTREME, MISSING -> number(kind, shape);
    };
  }

  private double number(Kind kind, Shape shape) {
    return switch (kind) {
      case WELL_POSED, SIGNED, SCALED -> uniform(-2, 2);
      case POSITIVE -> uniform(0.05, 0.9) / (shape.isSquare() ? shape.rows() : 1);
      case WHOLE -> random.nextInt(5) - 2;
      case MISSING -> random.nextInt(4) == 0 ? Double.NaN : uniform(-2, 2);
      case EXTREME ->
          random.nextInt(shape.size() + 2) == 0
              ? EXTREMES[random.nextInt(EXTREMES.length)]
              : uniform(-2, 2);
    };
  }

  private double whole(Parameter input, Kind kind) {
    if (!input.dtype().isInteger()) {
      return random.nextInt(2);
    }
    return switch (kind) {
      case WELL_POSED, POSITIVE -> 1 + random.nextInt(3);
      case SIGNED, WHOLE, SCALED, MISSING -> random.nextInt(17) - 8;
      case EXTREME -> Math.scalb(uniform(-1, 1), input.dtype().bits());
    };
  }

  private double uniform(double low, double high) {
    return low + (high - low) * random.nextDouble();
  }
}
