package dev.loopless.front.math.recipe;

import java.util.ArrayList;
import java.util.List;

/**
 * All eigenvalues of a symmetric tridiagonal matrix at once, if their mean is 0 and their mean
 * square 1. Each guess takes Newton's step on the characteristic polynomial divided by the other
 * guesses' factors, which converges cubically. The signs of the leading minors count the
 * eigenvalues below a guess, so one that strays from its own is brought back by bisection.
 */
final class Aberth {
  /** A random matrix takes 4 to 8 steps. */
  private static final int MOST_STEPS = 24;

  /** Eigenvalues must be so many roundings apart, or rounding may pass for convergence. */
  private static final double LEAST_GAP_ULPS = 512;

  private final Mat diagonal;
  private final Mat squares;
  private final int n;

  private Aberth(Mat diagonal, Mat squares) {
    this.diagonal = diagonal;
    this.squares = squares;
    n = diagonal.rows();
  }

  /**
   * The eigenvalues in ascending order.
   *
   * @param squares those of the entries beside the diagonal
   * @param hopeful whether to search at all
   */
  static Shortcut roots(Mat diagonal, Mat squares, Mat hopeful) {
    int n = diagonal.rows();
    // The mean and the mean square alone keep each eigenvalue between these.
    Mat low = diagonal.column(n, i -> -Math.sqrt((n - 1.0 - i) / (i + 1)) - 0.01);
    Mat high = diagonal.column(n, i -> Math.sqrt((double) i / (n - i)) + 0.01);
    Mat guesses = diagonal.column(n, i -> (i - (n - 1) / 2.0) * Math.sqrt(12.0 / (n * n - 1)));
    List<Mat> end =
        Iteration.run(
            "eigen_search",
            MOST_STEPS,
            List.of(hopeful, guesses, low, high),
            state -> state.get(0),
            new Aberth(diagonal, squares)::step);
    Mat x = end.get(1);
    Mat apart = gaps(x).plus(-LEAST_GAP_ULPS * x.epsilon()).isNonNegative();
    return new Shortcut(hopeful.and(end.get(0).not()).and(apart), List.of(x));
  }

  /** For each x, the determinants of the first 0 to n rows and columns of {@code x I - T}. */
  static List<Mat> minors(Mat x, Mat diagonal, Mat squares) {
    List<Mat> minors = new ArrayList<>(List.of(x.column(x.rows(), i -> 1)));
    for (int k = 0; k < diagonal.rows(); k++) {
      Mat next = x.minus(diagonal.row(k)).scaled(minors.get(k));
      minors.add(k == 0 ? next : next.minus(squares.row(k - 1).scaled(minors.get(k - 1))));
    }
    return minors;
  }

  /** The state is whether to go on, the guesses, and the bounds below and above each eigenvalue. */
  private List<Mat> step(List<Mat> state) {
    Mat x = state.get(1);
    List<Mat> minors = minors(x, diagonal, squares);
    // This is -1 just below a guess's own eigenvalue, and rises by 2 at every eigenvalue.
    Mat side = x.column(n, i -> n - 1 - 2 * i);
    for (int k = 0; k < n; k++) {
      side = side.plus(minors.get(k).signs().scaled(minors.get(k + 1).signs()));
    }
    Mat isBelow = side.below(x.number(0));
    Mat low = isBelow.choose(x, state.get(2));
    Mat high = isBelow.choose(state.get(3), x);
    Mat width = high.minus(low);
    Mat room =
        side.abs()
            .below(x.number(2))
            .choose(width.scaled(0.5).plus(16 * x.epsilon()), x.number(-1));

    Mat move = move(x, minors);
    Mat moved = x.minus(move);
    Mat stays = moved.minus(low.plus(high).scaled(0.5)).abs().atMost(room);
    // Guesses that share their bounds cut them at different places, so as not to meet.
    Mat next = stays.choose(moved, low.plus(width.scaled(x.column(n, i -> 0.41 + 0.2 * i / n))));

    // A move leaves an error of about its cube over the square of the gap.
    Mat sizes = stays.choose(move.abs(), x.number(1));
    Mat both = sizes.top(n - 1).plus(sizes.rowsFrom(1));
    Mat gaps = gaps(next);
    Mat slack =
        gaps.scaled(x.epsilon() / 2).scaled(gaps.abs()).minus(both.scaled(both).scaled(both));
    return List.of(slack.isNonNegative().not(), next, low, high);
  }

  /** {@code f / f'} for {@code f = p / q}, where q has the other guesses for its roots. */
  private Mat move(Mat x, List<Mat> minors) {
    Mat zero = x.zeros(n, 1);
    Mat slope = zero;
    Mat earlierSlope = zero;
    Mat q = x.number(1);
    Mat qSlope = zero;
    for (int k = 0; k < n; k++) {
      Mat next = minors.get(k).plus(x.minus(diagonal.row(k)).scaled(slope));
      next = k == 0 ? next : next.minus(squares.row(k - 1).scaled(earlierSlope));
      earlierSlope = slope;
      slope = next;
      // A guess's own factor is made 1, which adds q to the slope of q.
      int own = k;
      Mat factor = x.minus(x.row(k)).plusAsWritten(x.column(n, i -> i == own ? 1 : 0));
      qSlope = qSlope.scaled(factor).plus(q);
      q = q.scaled(factor);
    }
    Mat p = minors.get(n);
    return p.scaled(q).over(slope.scaled(q).minus(p.scaled(qSlope.minus(q))));
  }

  private static Mat gaps(Mat x) {
    return x.rowsFrom(1).minus(x.top(x.rows() - 1));
  }
}
