package dev.loopless.reference;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Functions of a matrix and solutions of matrix equations, by iterations that need no eigenvectors.
 * The slopes are carried through every step. What does not converge is left open.
 */
final class TextbookFunctions {
  private static final int MOST_STEPS = 80;
  private static final int SERIES_TERMS = 18;

  /** A series is summed only for a matrix whose row sums are below this. */
  private static final double SMALL = 0.125;

  private TextbookFunctions() {}

  static DualMatrix exponential(DualMatrix a) {
    if (!Double.isFinite(a.largest() * a.rows() / SMALL)) {
      return a.open();
    }
    int halvings = Math.max(0, Math.getExponent(a.largest() * a.rows() / SMALL) - 2);
    DualMatrix small = a.scaled(Math.scalb(1.0, -halvings));
    DualMatrix sum = a.identity(a.rows());
    for (int k = SERIES_TERMS; k > 0; k--) {
      sum = a.identity(a.rows()).plus(small.times(sum).over(k));
    }
    for (int i = 0; i < halvings; i++) {
      sum = sum.times(sum);
    }
    return sum;
  }

  /** By Denman and Beavers, for a positive definite matrix. */
  static DualMatrix squareRoot(DualMatrix given) {
    DualMatrix a = given.mean(given.transposed());
    if (new SquareSystem(a.math(), a.rows(), a.entries()).cholesky().isEmpty()) {
      return a.open();
    }
    return principalRoot(a);
  }

  private static DualMatrix principalRoot(DualMatrix a) {
    return settled(
            List.of(a.over(a.largest()), a.identity(a.rows())),
            x -> List.of(x.get(0).mean(x.get(1).inverse()), x.get(1).mean(x.get(0).inverse())))
        .scaled(Math.sqrt(a.largest()));
  }

  static DualMatrix logarithm(DualMatrix a) {
    return byRoots(a, TextbookFunctions::squareRoot);
  }

  /** Open where an eigenvalue is so near the negative axis that rounding decides. */
  static DualMatrix principalLogarithm(DualMatrix a) {
    DualMatrix log = byRoots(a, TextbookFunctions::principalRoot);
    double allowed = Math.sqrt(a.epsilon()) * a.largest() / (64 * a.rows());
    return exponential(log).minus(a).largest() <= allowed ? log : a.open();
  }

  /** Roots bring the matrix near the identity, where the series converges. */
  private static DualMatrix byRoots(DualMatrix a, UnaryOperator<DualMatrix> squareRoot) {
    DualMatrix identity = a.identity(a.rows());
    DualMatrix root = squareRoot.apply(a);
    int roots = 1;
    for (; roots < MOST_STEPS && root.minus(identity).largest() * a.rows() > SMALL; roots++) {
      root = squareRoot.apply(root);
    }
    DualMatrix x = root.minus(identity);
    DualMatrix sum = identity.over(SERIES_TERMS);
    for (int k = SERIES_TERMS - 1; k > 0; k--) {
      sum = identity.over(k).minus(x.times(sum));
    }
    return x.times(sum).scaled(Math.scalb(1.0, roots));
  }

  /** By Newton's method. A matrix of low rank has no unique factor. */
  static DualMatrix polar(DualMatrix a) {
    int n = a.cols();
    DualMatrix factors = TextbookFactors.qr(a.over(a.largest()));
    DualMatrix r = factors.block(a.rows(), 0, n, n);
    if (!(r.inverse().largest() * r.largest() * 16 * n * n * a.epsilon() < 1)) {
      return a.open();
    }
    return factors
        .block(0, 0, a.rows(), n)
        .times(settled(List.of(r), x -> List.of(x.get(0).mean(x.get(0).inverse().transposed()))));
  }

  /**
   * Open where rounding makes it miss the equation by nearly as much as the code may give up at.
   */
  static DualMatrix riccati(DualMatrix a, DualMatrix b, DualMatrix q, DualMatrix r) {
    DualMatrix effort = r.mean(r.transposed());
    DualMatrix penalty = q.mean(q.transposed());
    DualMatrix x = overAllTime(a, b.times(effort.solve(b.transposed())), penalty);
    DualMatrix weighed = b.transposed().times(x);
    DualMatrix gain = effort.plus(weighed.times(b)).solve(weighed.times(a));
    DualMatrix closed = a.minus(b.times(gain));
    DualMatrix next =
        penalty
            .plus(gain.transposed().times(effort).times(gain))
            .plus(closed.transposed().times(x).times(closed));
    double allowed = Math.sqrt(x.epsilon()) * x.largest() / (16 * x.rows());
    return next.minus(x).largest() <= allowed ? x : x.open();
  }

  /** It is the Riccati equation of a system with no input. */
  static DualMatrix lyapunov(DualMatrix a, DualMatrix q) {
    return overAllTime(a.transposed(), a.map(x -> Quantity.Special.ABSENT), q);
  }

  /** The cost over a horizon that doubles until the transition over it has vanished. */
  private static DualMatrix overAllTime(DualMatrix a, DualMatrix reach, DualMatrix cost) {
    int mostSteps = -Math.getExponent(a.epsilon()) - 4;
    for (int step = 0, quiet = 0; quiet <= 2; step++) {
      quiet = a.largest() <= a.epsilon() ? quiet + 1 : 0;
      if (quiet == 0 && step == mostSteps) {
        return cost.open();
      }
      DualMatrix damping = a.identity(a.rows()).plus(reach.times(cost)).inverse();
      reach = reach.plus(a.times(damping).times(reach).times(a.transposed()));
      cost = cost.plus(a.transposed().times(cost).times(damping).times(a));
      a = a.times(damping).times(a);
    }
    return cost;
  }

  /** The first matrix of a quadratic iteration, a few steps after it has half of its digits. */
  private static DualMatrix settled(List<DualMatrix> state, UnaryOperator<List<DualMatrix>> step) {
    for (int taken = 0, quiet = 0; taken < MOST_STEPS; taken++) {
      DualMatrix before = state.get(0);
      state = step.apply(state);
      double moved = state.get(0).minus(before).largest();
      quiet = moved <= Math.sqrt(before.epsilon()) * before.largest() ? quiet + 1 : 0;
      if (quiet > 3 + before.depth()) {
        return state.get(0);
      }
    }
    return state.get(0).open();
  }
}
