package dev.loopless.front.math.recipe;

import java.util.List;

/**
 * Least squares by modified Gram-Schmidt, with the right-hand sides as further columns. That is as
 * accurate as reflections are, and needs no root: {@code A = Q U}, where U has ones on its diagonal
 * and the columns of Q are orthogonal but of any length. It holds while their squares are in range.
 */
final class GramSchmidt {
  /** The squared lengths of the columns of Q. */
  private final Mat squares;

  private final Mat triangle;
  private final Mat solution;
  private final Mat inRange;

  GramSchmidt(Mat a, Mat sides) {
    int n = a.cols();
    Mat rest = a.beside(sides);
    Mat shares = a.identity(n).beside(a.zeros(n, sides.cols()));
    Mat found = a.zeros(n, 1);
    for (int k = 0; k < n; k++) {
      Mat column = rest.col(0);
      Mat dots = column.transposed().times(rest);
      Mat share = dots.colsFrom(1).scaled(dots.col(0).reciprocal());
      found = found.replacing(k, 0, dots.col(0));
      shares = shares.replacing(k, k + 1, share);
      rest = rest.colsFrom(1).minus(column.times(share));
    }
    squares = found;
    triangle = shares.left(n);
    solution = triangle.solve(shares.colsFrom(n));
    double tiny = a.leastNormal() / (a.epsilon() * a.epsilon());
    Mat all = squares.onTopOf(sides.squaredLengths());
    inRange =
        all.plus(-tiny)
            .beside(all.negated().plus(1 / tiny))
            .isNonNegative()
            .and(solution.nanUnlessFinite().sum().isZero());
  }

  /** Reflections skip zeros better, and have nothing to do for a triangle. */
  static boolean suits(Mat a) {
    return a.forSpeed()
        && a.rows() >= a.cols()
        && a.isMostlyPresent()
        && !a.belowDiagonal().isAbsent();
  }

  Shortcut fit() {
    return new Shortcut(inRange, List.of(solution));
  }

  /** It holds only if every singular value is well above both cutoffs. */
  Shortcut shortestFit(Mat absolute, Mat relative) {
    Mat inverse = triangle.solve(triangle.identity(triangle.rows()));
    // These bound the squares of the greatest singular value, and of the least one's reciprocal.
    Mat greatest = triangle.transposed().squaredLengths().scaled(squares).sum();
    Mat overLeast = inverse.squaredLengths().over(squares).sum();
    Mat excess =
        absolute
            .scaled(absolute)
            .scaled(overLeast)
            .plus(relative.scaled(relative).scaled(greatest.scaled(overLeast)));
    return new Shortcut(inRange.and(excess.below(excess.number(0.25))), List.of(solution));
  }
}
