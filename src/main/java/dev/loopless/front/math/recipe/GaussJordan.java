package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.FMA;

import dev.loopless.matrix.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Elimination with no search for pivots. A small pivot costs digits, one step of refinement wins
 * them back, and the residual shows whether it has.
 *
 * <p>Clearing whole columns keeps vectors full and leaves no back substitution. A pivot is a 2×2
 * block, so that there are half as many divisions to wait for.
 */
final class GaussJordan {
  private static final int BLOCK = 2;

  /** The residual of a solve may be so many roundings of the terms that it is made of. */
  private static final double RESIDUAL_ULPS = 4;

  /** From row {@code first} on: a pivot, and how much of its rows every other row loses. */
  private record Step(int first, Mat determinant, Mat inverse, Mat multiples) {}

  private final int n;
  private final boolean inLanes;
  private final List<Step> steps = new ArrayList<>();

  /** The columns that came after the square matrix, once every step has been applied to them. */
  private final Mat sides;

  private GaussJordan(Mat augmented, boolean inLanes) {
    this.inLanes = inLanes;
    n = augmented.rows();
    Mat rest = augmented;
    for (int k = 0; k < n; k += BLOCK) {
      int size = Math.min(BLOCK, n - k);
      Mat pivot = rest.block(k, 0, size, size);
      Mat cofactors = Adjugate.cofactors(pivot, inLanes);
      Mat determinant = pivot.scaled(cofactors).top(1).sum();
      Mat reciprocal = determinant.reciprocal();
      // A structural zero would need a mask in every vector that it takes part in.
      Mat own = inLanes ? rest.zeros(size, size).plus(0) : rest.zeros(size, size);
      Mat others = rest.left(size).replacing(k, 0, own);
      Mat multiples = others.times(cofactors.transposed()).scaled(reciprocal);
      steps.add(new Step(k, determinant, cofactors.transposed().scaled(reciprocal), multiples));
      rest = apply(steps.get(k / BLOCK), rest.colsFrom(size));
    }
    sides = rest;
  }

  /** Pivoting is cheap in a sparse matrix, and needed if it starts with structural zeros. */
  static boolean suits(Pattern matrix) {
    int n = matrix.shape().rows();
    return 2 * matrix.count() > n * n && IntStream.range(0, BLOCK).allMatch(k -> matrix.has(k, k));
  }

  /**
   * It holds if it solves a system whose every entry is within a few roundings of the given one. A
   * pivot that may be all rounding error is left to LU, which may find it to be 0.
   */
  static Shortcut solve(Mat a, Mat sides, boolean inLanes) {
    GaussJordan eliminated = new GaussJordan(a.beside(sides), inLanes);
    Mat rough = eliminated.overPivots(eliminated.sides);
    Mat misfit = sides.minus(a.times(rough));
    for (Step step : eliminated.steps) {
      misfit = eliminated.apply(step, misfit);
    }
    Mat x = rough.plus(eliminated.overPivots(misfit));
    Mat allowed = a.abs().times(x.abs()).scaled(RESIDUAL_ULPS * a.epsilon());
    Mat slack = allowed.minus(sides.minus(a.times(x)).abs());
    return new Shortcut(
        slack.isNonNegative().and(eliminated.hasClearPivots(a.abs().rowSums())), List.of(x));
  }

  /** Sums would be merged with those of the next step in some rows only, and break up vectors. */
  private Mat apply(Step step, Mat columns) {
    Mat pivotRows = columns.rowsFrom(step.first).top(step.multiples.cols());
    if (!inLanes) {
      return columns.minus(step.multiples.times(pivotRows));
    }
    Mat cleared = columns;
    for (int k = 0; k < pivotRows.rows(); k++) {
      cleared = step.multiples.col(k).negated().map(FMA, pivotRows.row(k), cleared);
    }
    return cleared;
  }

  /** Solves with the pivots, which are all that the steps leave of the matrix. */
  private Mat overPivots(Mat columns) {
    Mat inverses = columns.zeros(n, n);
    for (Step step : steps) {
      inverses = inverses.replacing(step.first, step.first, step.inverse);
    }
    Mat all = inverses;
    Mat across = all.arrange(n, 1, (i, j) -> (i ^ 1) < n ? all.at(i, i ^ 1) : null);
    Mat partners =
        all.arrange(n, columns.cols(), (i, j) -> (i ^ 1) < n ? columns.at(i ^ 1, j) : null);
    return columns.scaled(all.diagonal()).plus(partners.scaled(across));
  }

  private Mat hasClearPivots(Mat rowSizes) {
    int count = steps.size();
    Mat one = rowSizes.number(1);
    Mat determinants = one.arrange(count, 1, (i, j) -> steps.get(i).determinant.at(0, 0));
    Mat sizes =
        one.arrange(
            count,
            BLOCK,
            (i, j) -> BLOCK * i + j < n ? rowSizes.at(BLOCK * i + j, 0) : one.at(0, 0));
    double noise = StrictMath.pow(one.epsilon(), 2.0 / 3);
    return determinants
        .abs()
        .minus(sizes.col(0).scaled(noise).scaled(sizes.col(1)))
        .isNonNegative();
  }
}
