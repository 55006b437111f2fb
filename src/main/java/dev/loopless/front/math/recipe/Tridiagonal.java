package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.SQRT;

import dev.loopless.matrix.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The eigenvalues and eigenvectors of a symmetric matrix, by way of a tridiagonal one. That one's
 * characteristic polynomial takes n steps to evaluate, so each eigenvalue gets a lane, and all are
 * found at once. It holds unless some of them nearly coincide.
 */
final class Tridiagonal {
  /** The code grows with n³, and that of rotations only with n². */
  static final int MAX_SIZE = 10;

  /** {@code I - normal * weighted'}, on the last rows. */
  private record Reflection(Mat normal, Mat weighted) {}

  private final int n;
  private final List<Reflection> reflections = new ArrayList<>();

  /** Of the matrix that is shifted and scaled to eigenvalues of mean 0 and mean square 1. */
  private final Mat diagonal;

  private final Mat beside;
  private final Mat roots;
  private final Mat values;
  private final Mat spread;
  private final Mat found;

  Tridiagonal(Mat a) {
    n = a.rows();
    Mat mean = a.diagonal().sum().scaled(1.0 / n);
    Mat rest = a.minus(a.identity(n).scaled(mean));
    Mat variance = rest.sumOfSquares().scaled(1.0 / n);
    Mat bands = a.zeros(n, 2);
    for (int k = 0; k < n - 1; k++) {
      Mat column = rest.col(0).rowsFrom(1);
      bands = bands.replacing(k, 0, rest.entry(0, 0).beside(column.top(1)));
      rest = rest.rowsFrom(1).colsFrom(1);
      if (column.rows() > 1 && !column.rowsFrom(1).isAbsent()) {
        Mat square = column.squaredLengths();
        Mat length = square.map(SQRT).scaled(column.top(1).signs());
        bands = bands.replacing(k, 1, length.negated());
        rest = reflected(rest, column, length, square.plus(length.scaled(column.top(1))));
      }
    }
    spread = variance.map(SQRT);
    Mat unit = spread.scaled(variance.reciprocal());
    diagonal = bands.col(0).replacing(n - 1, 0, rest).scaled(unit);
    beside = bands.col(1).top(n - 1).scaled(unit);
    // A repeated eigenvalue shows as a zero beside the diagonal, and ends the search before it
    // starts.
    Mat hopeful =
        variance.hasSafeSquare().and(beside.scaled(beside).plus(-a.epsilon()).isNonNegative());
    Shortcut search = Aberth.roots(diagonal, beside.scaled(beside), hopeful);
    roots = search.results().get(0);
    found = search.holds();
    values = roots.scaled(spread).plus(mean);
  }

  /** {@code H a H}, for the reflection H that takes a column to {@code -length} times an axis. */
  private Mat reflected(Mat a, Mat column, Mat length, Mat halfSquare) {
    Mat normal = column.replacing(0, 0, column.top(1).plus(length));
    Mat weight = halfSquare.reciprocal();
    Mat weighted = normal.scaled(weight);
    reflections.add(new Reflection(normal, weighted));
    Mat pushed = a.times(normal);
    Mat along = normal.transposed().times(pushed).scaled(0.5);
    Mat change = pushed.minus(weighted.scaled(along));
    return a.minus(change.scaled(weighted.transposed()))
        .minus(normal.scaled(change.scaled(weight).transposed()));
  }

  /** Ascending. */
  Shortcut values() {
    return new Shortcut(found, List.of(values));
  }

  /** The root mean square of the eigenvalues' distances from their mean. */
  Mat spread() {
    return spread;
  }

  /**
   * Vectors that are found apart are less orthogonal the closer their values are. A step of
   * Newton's method squares that error, and mixes only so much of two vectors as their gap hides.
   */
  Shortcut vectors() {
    Mat unscaled = nullVectors();
    Mat z = unscaled.scaled(unscaled.squaredLengths().inverseRoot().transposed());
    Mat identity = z.identity(n);
    Mat excess = z.transposed().times(z).minus(identity);
    z = z.minus(z.times(excess).scaled(0.5));
    for (int k = reflections.size() - 1; k >= 0; k--) {
      Reflection reflection = reflections.get(k);
      int first = n - reflection.normal.rows();
      Mat part = z.rowsFrom(first);
      Mat along = reflection.weighted.transposed().times(part);
      z = z.replacing(first, 0, part.minus(reflection.normal.scaled(along)));
    }
    Mat error = excess.transposed().sumOfSquares();
    return new Shortcut(found.and(error.below(z.number(n * z.epsilon()))), List.of(z));
  }

  /**
   * For each root x, the column of the adjugate of {@code x I - T} that has the greatest diagonal
   * entry. Its entry k is the minor before the lesser of the two indices, times the minor after the
   * greater, times the entries beside the diagonal between them.
   */
  private Mat nullVectors() {
    Mat squares = beside.scaled(beside);
    List<Mat> before = Aberth.minors(roots, diagonal, squares);
    List<Mat> after =
        new ArrayList<>(Aberth.minors(roots, reversed(diagonal), reversed(squares)).subList(0, n));
    Collections.reverse(after);
    // The weights part the ties that a matrix has if it reads the same backward.
    List<Mat> sizes = new ArrayList<>();
    Mat greatest = roots.number(0);
    for (int k = 0; k < n; k++) {
      sizes.add(before.get(k).scaled(after.get(k)).abs().scaled(Problem.signWeight(k) / 8 + 1));
      greatest =
          k == 0 ? sizes.get(0) : greatest.below(sizes.get(k)).choose(sizes.get(k), greatest);
    }
    Mat zero = roots.zeros(1, 1);
    Mat columns = roots.zeros(n, n);
    Mat downward = zero;
    for (int k = 0; k < n; k++) {
      downward = downward.plus(sizes.get(k).equalTo(greatest).choose(before.get(k), zero));
      columns = columns.replacing(0, k, downward.scaled(after.get(k)));
      downward = k + 1 < n ? downward.scaled(beside.row(k)) : downward;
    }
    Mat upward = zero;
    for (int k = n - 2; k >= 0; k--) {
      Mat own = sizes.get(k + 1).equalTo(greatest).choose(after.get(k + 1), zero);
      upward = upward.plus(own).scaled(beside.row(k));
      columns = columns.replacing(0, k, columns.col(k).plus(upward.scaled(before.get(k))));
    }
    return columns.transposed();
  }

  private static Mat reversed(Mat column) {
    return column.arrange(column.rows(), 1, (i, j) -> column.at(column.rows() - 1 - i, 0));
  }
}
