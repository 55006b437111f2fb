package dev.loopless.front.math;

import static dev.loopless.scalar.ScalarOp.EXP;
import static dev.loopless.scalar.ScalarOp.FLOOR;
import static dev.loopless.scalar.ScalarOp.HYPOT;
import static dev.loopless.scalar.ScalarOp.LOG;
import static dev.loopless.scalar.ScalarOp.LOG1P;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.ROUND;
import static dev.loopless.scalar.ScalarOp.SIN;
import static dev.loopless.scalar.ScalarOp.SQRT;

/**
 * Functions of floats that the IR has no operation for. Their slopes are those of their formulas.
 */
public final class SpecialFunctions {
  private SpecialFunctions() {}

  /** The sine of {@code degrees + shift}, which is exact at every right angle. */
  public static Formula sineOfDegrees(Formula degrees, double shift) {
    Formula halfTurns = degrees.plus(shift).over(180).apply(ROUND);
    Formula sine = degrees.minus(halfTurns.times(180).minus(shift)).times(Math.PI / 180).apply(SIN);
    // Adding 0 turns -0 into 0.
    return halfTurns
        .times(0.5)
        .apply(FLOOR)
        .times(2)
        .is(halfTurns)
        .choose(sine, sine.negated())
        .plus(0);
  }

  public static Formula asinh(Formula x) {
    Formula size = x.times(x.side());
    Formula excess = size.times(size.over(size.apply(HYPOT, 1).plus(1)));
    return x.isFinite().choose(size.plus(excess).apply(LOG1P).times(x.side()), x);
  }

  public static Formula acosh(Formula x) {
    return x.minus(1).plus(x.minus(1).apply(SQRT).times(x.plus(1).apply(SQRT))).apply(LOG1P);
  }

  public static Formula atanh(Formula x) {
    return x.apply(LOG1P).minus(x.negated().apply(LOG1P)).times(0.5);
  }

  /** It is exact at the powers of its base. */
  public static Formula logarithm(Formula x, double base) {
    Formula rough = x.apply(LOG).over(StrictMath.log(base));
    Formula nearest = rough.apply(ROUND);
    return rough.snapped(rough.isFinite().and(x.of(base).apply(POW, nearest).is(x)), nearest);
  }

  /** The real root, with the sign of {@code x}. That of a whole power is exact. */
  public static Formula root(Formula x, Formula n) {
    Formula size = x.times(x.side());
    Formula rough = size.abs().apply(POW, n.inverse());
    Formula nearest = rough.apply(ROUND);
    return rough
        .snapped(rough.isFinite().and(nearest.apply(POW, n).is(size)), nearest)
        .times(x.side());
  }

  /** By Stirling's series some steps higher up, and by reflection below 0. */
  public static Formula gamma(Formula x) {
    int steps = 8;
    Formula isReflected = x.below(0);
    Formula y = isReflected.choose(x.of(1).minus(x), x);
    Formula isShifted = y.below(steps);
    Formula z = isShifted.choose(y.plus(steps), y);
    Formula rising = y;
    for (int step = 1; step < steps; step++) {
      rising = rising.times(y.plus(step));
    }
    Formula series = x.of(0);
    for (double term :
        new double[] {
          1.0 / 156, -691.0 / 360360, 1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12
        }) {
      series = series.over(z.times(z)).plus(term);
    }
    Formula half = z.apply(POW, z.times(0.5).minus(0.25));
    Formula high =
        half.times(series.over(z).minus(z).apply(EXP)).times(Math.sqrt(2 * Math.PI)).times(half);
    Formula infinity = x.of(Double.POSITIVE_INFINITY);
    Formula positive = y.above(172).choose(infinity, isShifted.choose(high.over(rising), high));
    Formula isWhole = x.apply(ROUND).is(x);
    Formula reflected = x.of(Math.PI).over(sineOfDegrees(x.times(180), 0).times(positive));
    return isReflected.choose(
        isWhole.choose(infinity, reflected),
        positive.snapped(isWhole.and(positive.isFinite()), positive.apply(ROUND)));
  }

  /** The error function, or 1 less it: by a series near 0, and a continued fraction further out. */
  public static Formula erf(Formula x, boolean isComplement) {
    Formula size = x.times(x.side());
    Formula square = x.times(x);
    Formula bell = square.negated().apply(EXP).times(2 / Math.sqrt(Math.PI));
    Formula series = x.of(1);
    Formula fraction = x.of(0);
    for (int k = 30; k > 0; k--) {
      series = series.times(square).times(2.0 / (2 * k + 1)).plus(1);
      fraction = x.of(2.0 * k * (2 * k - 1)).over(square.times(2).plus(4 * k + 1).minus(fraction));
    }
    Formula inner = bell.times(x).times(series);
    Formula tail =
        size.above(30)
            .choose(x.of(0), bell.times(size).over(square.times(2).plus(1).minus(fraction)));
    Formula isNear = size.below(2);
    return isComplement
        ? isNear.choose(x.of(1).minus(inner), x.below(0).choose(x.of(2).minus(tail), tail))
        : isNear.choose(inner, x.of(1).minus(tail).times(x.side()));
  }
}
