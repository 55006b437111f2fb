package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import dev.loopless.matrix.Shape;
import java.util.List;
import java.util.stream.IntStream;

/** The factors of Gaussian elimination with partial pivoting, of a matrix of any shape. */
public final class Lu extends MatRecipe {
  public static final Recipe RECIPE = new Lu();

  private Lu() {
    super(Problem.LU);
  }

  @Override
  public Shape shape(List<Expr> operands) {
    Shape a = operands.get(0).shape();
    return new Shape(a.rows(), a.cols() + 1);
  }

  @Override
  Mat valueOf(List<Mat> x) {
    Mat a = x.get(0);
    Mat work = a.beside(a.column(a.rows(), row -> row + 1));
    for (int k = 0; k < Math.min(a.rows() - 1, a.cols()); k++) {
      work = withPivot(work, k);
      Mat pivot = work.entry(k, k);
      // Below a zero pivot there are only zeros, which stay.
      Mat multiples = work.col(k).rowsFrom(k + 1).over(pivot.isZero().choose(a.number(1), pivot));
      work = work.replacing(k + 1, k, multiples);
      if (k + 1 < a.cols()) {
        Mat rest = work.left(a.cols()).rowsFrom(k).colsFrom(k + 1);
        work = work.replacing(k + 1, k + 1, rest.rowsFrom(1).minus(multiples.times(rest.top(1))));
      }
    }
    return work;
  }

  /** Swaps row {@code k} with the first row from there on whose entry in that column is largest. */
  private static Mat withPivot(Mat work, int k) {
    List<Integer> rivals =
        IntStream.range(k + 1, work.rows()).filter(row -> work.has(row, k)).boxed().toList();
    Mat largest = work.entry(k, k).abs();
    Mat winner = work.number(k);
    for (int row : rivals) {
      Mat size = work.entry(row, k).abs();
      winner = largest.below(size).choose(work.number(row), winner);
      largest = largest.below(size).choose(size, largest);
    }
    Mat swapped = work;
    Mat pivotRow = work.row(k);
    for (int row : rivals) {
      Mat wins = winner.equalTo(work.number(row));
      pivotRow = wins.choose(work.row(row), pivotRow);
      swapped = swapped.replacing(row, 0, wins.choose(work.row(k), work.row(row)));
    }
    return swapped.replacing(k, 0, pivotRow);
  }

  /**
   * In the leading square, {@code L \ P dA / U} is the strictly lower {@code L \ dL} plus the upper
   * {@code dU / U}. The rest follows from {@code P dA = dL U + L dU}.
   */
  @Override
  Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
    int m = y.rows();
    int n = y.cols() - 1;
    int k = Math.min(m, n);
    Mat moved =
        y.col(n).equalTo(y.column(m, row -> row + 1).transposed()).indicator().times(dx.get(0));
    Mat l = y.top(k).left(k).belowDiagonal().plus(y.identity(k));
    Mat u = y.top(k).left(k).upperTriangle();
    // No multiple depends on the last pivot, which is zero in a singular matrix.
    Mat lower =
        l.solve(moved.top(k).left(k))
            .timesInverse(u.replacing(k - 1, k - 1, y.number(1)))
            .belowDiagonal();
    Mat dl = l.times(lower);
    Mat du =
        l.solve(moved.top(k).minus(dl.times(y.top(k).left(n).upperTriangle()))).upperTriangle();
    Mat change = y.zeros(m, n + 1).replacing(0, 0, du).plus(y.zeros(m, n + 1).replacing(0, 0, dl));
    return m == k
        ? change
        : change.replacing(
            k, 0, moved.rowsFrom(k).minus(y.rowsFrom(k).left(n).times(du)).timesInverse(u));
  }
}
