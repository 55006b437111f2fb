package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Problem;

/** What eigenvalues and singular values have in common: their order, their signs and their ties. */
final class Spectrum {
  /** Values within so many rounding errors of the largest, for each row, count as repeated. */
  private static final int TIE_ULPS = 4;

  /**
   * A shortcut's errors are relative to the whole matrix. Rotations keep the digits of a value that
   * is this many times smaller, and so are left to find it.
   */
  private static final double MAX_SPREAD = 4096;

  private Spectrum() {}

  /** Whether a shortcut may give singular values that lie so far apart. */
  static Mat isLevel(Mat greatest, Mat least) {
    return greatest.below(least.scaled(MAX_SPREAD));
  }

  /**
   * For eigenvalues. Unless a diagonal entry is small too, rotations have no more digits of one.
   */
  static Mat isLevel(Mat matrix, Mat values, Mat spread) {
    Mat least = spread.scaled(1 / MAX_SPREAD);
    return values
        .abs()
        .minus(least)
        .isNonNegative()
        .or(matrix.diagonal().abs().minus(least).isNonNegative());
  }

  /** The matrix that sorts the columns of another into ascending order of these keys, or NaNs. */
  static Mat sorting(Mat keys) {
    int n = keys.rows();
    Mat overtaken = keys.transposed().below(keys).indicator().only((row, col) -> row < col);
    // An index moves up past each later key that is less, and down past each earlier, greater one.
    Mat places = keys.column(n, row -> row).plus(overtaken.minus(overtaken.transposed()).rowSums());
    Mat failure = keys.nanUnlessFinite().sum();
    return places.equalTo(keys.column(n, row -> row).transposed()).choose(failure.plus(1), failure);
  }

  /** For each column, as one row, the ±1 that gives it the sign of {@link Problem#signWeight}. */
  static Mat signs(Mat vectors) {
    Mat sums = vectors.column(vectors.rows(), Problem::signWeight).transposed().times(vectors);
    return sums.signs();
  }

  /** The least gap that rounding does not explain. */
  static Mat resolution(Mat values) {
    return values.largest().scaled(TIE_ULPS * values.rows() * values.epsilon());
  }

  /** Reciprocals, which are NaN for what cannot be told from 0 among these values. */
  static Mat inverses(Mat gaps, Mat values) {
    return gaps.reciprocal().nanUnless(resolution(values).below(gaps.abs()));
  }

  /** {@code 1 / (values[col] - values[row])} off the diagonal. */
  static Mat inverseGaps(Mat values) {
    Mat upper = inverses(values.transposed().minus(values), values).only((row, col) -> row < col);
    return upper.minus(upper.transposed());
  }
}
