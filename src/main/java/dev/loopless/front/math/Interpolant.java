package dev.loopless.front.math;

import static dev.loopless.scalar.ScalarOp.CMPLE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.Interval;
import java.util.List;
import java.util.function.UnaryOperator;

/** Interpolation between samples at rising places. */
public record Interpolant(Formula places, Method method) {
  /** How the samples are joined. */
  public enum Method {
    LINEAR,
    NEAREST,
    PREVIOUS,
    NEXT,
    /** Cubics that keep monotone samples monotone. */
    PCHIP,
    /** Cubics with two derivatives, and three at the second place and at the last but one. */
    SPLINE;

    public boolean isCubic() {
      return this == PCHIP || this == SPLINE;
    }
  }

  /** The interval that holds a place, counting from 0. The outer ones go on for ever. */
  public Formula interval(Formula place) {
    Algebra algebra = places.algebra();
    Formula inner = places.slice(1, places.size() - 2);
    // Adding 0 turns -0 into 0, which a search tells apart.
    Matrix count =
        inner.matrix().isConstant()
            ? Searches.rank(algebra, inner.plus(0).matrix(), place.plus(0).matrix(), true)
            : inner.apply(CMPLE, place).sum().matrix();
    if (!count.isConstant()) {
      algebra.ranges().declare(count, new Interval(0, inner.size()));
    }
    return place.of(count);
  }

  /** The entry of a column at a position that is sure to be there. */
  public static Formula read(Formula column, Formula position) {
    Algebra algebra = column.algebra();
    Values known = algebra.known(position.matrix());
    if (known != null) {
      return column.entry((int) known.get(0));
    } else if (column.matrix().isConstant()) {
      return column.of(algebra.node(algebra.lookupIn(column.matrix()), position.matrix()));
    }
    Formula found = column.entry(0);
    for (int at = 1; at < column.size(); at++) {
      found = position.is(at).choose(column.entry(at), found);
    }
    return found;
  }

  /** The function through some samples. */
  public UnaryOperator<Formula> through(Formula samples) {
    int pieces = places.size() - 1;
    List<Formula> cubics = method.isCubic() ? cubics(samples) : List.of();
    return x -> {
      Formula k = interval(x);
      if (!method.isCubic()) {
        return between(x, k, read(samples.slice(0, pieces), k), read(samples.slice(1, pieces), k));
      }
      Formula offset = x.minus(read(places.slice(0, pieces), k));
      return cubics.stream()
          .map(column -> read(column, k))
          .reduce((sum, next) -> sum.times(offset).plus(next))
          .orElseThrow();
    };
  }

  /** A column for each power of the distance into an interval, from the third down. */
  public List<Formula> cubics(Formula samples) {
    Formula h = places.steps();
    Formula chords = samples.steps().over(h);
    Formula slopes = slopes(h, chords);
    Formula start = slopes.slice(0, h.size());
    Formula bend = start.plus(slopes.slice(1, h.size())).minus(chords.times(2));
    return List.of(
        bend.over(h).over(h),
        chords.minus(start).minus(bend).over(h),
        start,
        samples.slice(0, h.size()));
  }

  /**
   * The value at a place in an interval, from the samples at its ends, by a method that is not
   * cubic.
   */
  public Formula between(Formula x, Formula interval, Formula low, Formula high) {
    Formula left = read(places.slice(0, places.size() - 1), interval);
    Formula right = read(places.slice(1, places.size() - 1), interval);
    return switch (method) {
      case NEAREST -> x.below(left.plus(right).times(0.5)).choose(low, high).onlyIf(x.is(x));
      case PREVIOUS -> x.below(right).choose(low, high).onlyIf(places.entry(0).apply(CMPLE, x));
      case NEXT ->
          left.below(x).choose(high, low).onlyIf(x.apply(CMPLE, places.entry(places.size() - 1)));
      default -> low.plus(x.minus(left).over(right.minus(left)).times(high.minus(low)));
    };
  }

  public Formula covers(Formula x) {
    return x.below(places.entry(0)).or(places.entry(places.size() - 1).below(x)).not();
  }

  /**
   * The slope at each place, from the widths {@code h} of the intervals and the slopes across them.
   */
  private Formula slopes(Formula h, Formula chords) {
    int n = places.size();
    if (n == 2) {
      return h.column(2, at -> chords);
    } else if (method == Method.SPLINE && n > 3) {
      return splineSlopes(h, chords);
    }
    return h.column(
        n,
        at -> {
          if (at == 0 || at == n - 1) {
            return at == 0 ? endSlope(h, chords) : endSlope(h.reversed(), chords.reversed());
          }
          Formula before = chords.entry(at - 1);
          Formula after = chords.entry(at);
          Formula share = h.entry(at).over(h.entry(at - 1).plus(h.entry(at)));
          Formula weight = share.plus(1).over(3);
          return method == Method.SPLINE
              ? after.plus(share.times(before.minus(after)))
              : before
                  .times(after)
                  .above(0)
                  .choose(
                      before.times(after).over(before.plus(weight.times(after.minus(before)))),
                      h.of(0));
        });
  }

  /** That of the parabola through the first three samples, held back if the shape must be kept. */
  private Formula endSlope(Formula h, Formula chords) {
    Formula first = chords.entry(0);
    Formula slope =
        first.plus(
            h.entry(0).over(h.entry(0).plus(h.entry(1))).times(first.minus(chords.entry(1))));
    return method == Method.SPLINE
        ? slope
        : slope
            .times(first)
            .above(0)
            .choose(first.abs().times(3).below(slope.abs()).choose(first.times(3), slope), h.of(0));
  }

  /** Eliminates down the tridiagonal equations and substitutes back. */
  private static Formula splineSlopes(Formula h, Formula chords) {
    int last = h.size();
    Formula[] ratios = new Formula[last + 1];
    Formula[] slopes = new Formula[last + 1];
    ratios[0] = h.entry(0).plus(h.entry(1)).over(h.entry(1));
    slopes[0] = endSide(h, chords).over(h.entry(1));
    for (int at = 1; at <= last; at++) {
      Formula before = h.entry(at - 1);
      Formula below = at < last ? h.entry(at) : before.plus(h.entry(at - 2));
      Formula pivot =
          (at < last ? before.plus(below).times(2) : h.entry(at - 2))
              .minus(below.times(ratios[at - 1]));
      Formula side =
          at < last
              ? below.times(chords.entry(at - 1)).plus(before.times(chords.entry(at))).times(3)
              : endSide(h.reversed(), chords.reversed());
      ratios[at] = before.over(pivot);
      slopes[at] = side.minus(below.times(slopes[at - 1])).over(pivot);
    }
    for (int at = last - 1; at >= 0; at--) {
      slopes[at] = slopes[at].minus(ratios[at].times(slopes[at + 1]));
    }
    return h.column(last + 1, at -> slopes[at]);
  }

  /** The right side of the equation that makes the first two cubics one. */
  private static Formula endSide(Formula h, Formula chords) {
    Formula first = h.entry(0);
    Formula both = first.plus(h.entry(1));
    return first
        .plus(both.times(2))
        .times(h.entry(1))
        .times(chords.entry(0))
        .plus(first.times(first).times(chords.entry(1)))
        .over(both);
  }
}
