package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import dev.loopless.matrix.Shape;
import java.util.List;

/** The thin singular value decomposition. */
public final class Svd extends MatRecipe {
  public static final Recipe RECIPE = new Svd();

  private Svd() {
    super(Problem.SVD);
  }

  @Override
  public Shape shape(List<Expr> operands) {
    Shape a = operands.get(0).shape();
    return new Shape(a.rows() + 1 + a.cols(), a.cols());
  }

  @Override
  Mat valueOf(List<Mat> x) {
    Diagonalized found = Diagonalized.ofGeneral(x.get(0)).signed().descending();
    return found.left().onTopOf(found.values().transposed()).onTopOf(found.right());
  }

  /**
   * The symmetric part of {@code U' dA V} turns U and V together, and its skew part turns them
   * apart. What {@code dA V} has outside the span of U tilts U out of it.
   */
  @Override
  Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
    int m = x.get(0).rows();
    Mat u = y.top(m);
    Mat values = y.row(m).transposed();
    Mat v = y.rowsFrom(m + 1);
    Mat pushed = dx.get(0).times(v);
    Mat moved = u.transposed().times(pushed);
    Mat together = moved.plus(moved.transposed()).scaled(Spectrum.inverseGaps(values).scaled(0.5));
    Mat inverseSums = Spectrum.inverses(values.plus(values.transposed()), values).offDiagonal();
    Mat apart = moved.minus(moved.transposed()).scaled(inverseSums.scaled(0.5));
    Mat du = u.times(together.plus(apart));
    if (m > u.cols()) {
      du = du.plus(pushed.minus(u.times(moved)).scaled(Spectrum.inverses(y.row(m), values)));
    }
    return du.onTopOf(values.through(Untied.SINGULAR_VALUES, moved.diagonal()).transposed())
        .onTopOf(v.times(together.minus(apart)));
  }
}
