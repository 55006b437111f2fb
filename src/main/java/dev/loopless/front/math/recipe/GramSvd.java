package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.SQRT;

import java.util.List;

/**
 * Singular values from the eigenvectors V of {@code A' A}. Squaring loses digits, so the columns of
 * {@code A V} are not quite orthogonal. Small turns of all pairs at once make them so, and that
 * holds if the squares of those turns are lost in rounding.
 */
final class GramSvd {
  private GramSvd() {}

  /** The left vectors, the descending values and the right vectors. */
  static Shortcut of(Mat a) {
    int n = a.cols();
    Shortcut eigen = new Tridiagonal(a.transposed().times(a)).vectors();
    Mat ascending = eigen.results().get(0);
    Mat right = a.arrange(n, n, (i, j) -> ascending.at(i, n - 1 - j));
    Mat images = a.times(right);
    Mat gram = images.transposed().times(images);
    Mat squares = gram.diagonal();
    Mat gaps = squares.transposed().minus(squares);
    Mat upper = gram.only((i, j) -> i < j).over(gaps);
    Mat turns = upper.minus(upper.transposed());
    Mat values = squares.map(SQRT);
    Mat inverses = squares.inverseRoot().transposed();
    // A turn adds part of a long column to a short one, for which that is a larger change.
    Mat changes = upper.scaled(values).scaled(inverses);
    Mat holds =
        eigen
            .holds()
            .and(changes.sumOfSquares().below(a.number(n * a.epsilon())))
            .and(values.top(n - 1).minus(values.rowsFrom(1)).isNonNegative())
            .and(Spectrum.isLevel(values.top(1), values.row(n - 1)));
    Mat left = images.plus(images.times(turns)).scaled(inverses);
    return new Shortcut(holds, List.of(left, values, right.plus(right.times(turns))));
  }
}
