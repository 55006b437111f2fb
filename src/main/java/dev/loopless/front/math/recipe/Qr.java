package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import dev.loopless.matrix.Shape;
import java.util.List;

/** The thin QR factorization. */
public final class Qr extends MatRecipe {
  public static final Recipe RECIPE = new Qr();

  private Qr() {
    super(Problem.QR);
  }

  @Override
  public Shape shape(List<Expr> operands) {
    Shape a = operands.get(0).shape();
    return new Shape(a.rows() + a.cols(), a.cols());
  }

  @Override
  Mat valueOf(List<Mat> x) {
    Householder qr = new Householder(x.get(0), x.get(0).cols());
    return qr.basis().onTopOf(qr.reduced());
  }

  /** {@code Q' dA / R} is the skew {@code Q' dQ} plus the triangular {@code dR / R}. */
  @Override
  Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
    Mat q = y.top(x.get(0).rows());
    Mat r = y.rowsFrom(q.rows()).upperTriangle();
    Mat moved = dx.get(0).timesInverse(r);
    Mat both = q.transposed().times(moved);
    Mat growth = both.upperTriangle().plus(both.belowDiagonal().transposed());
    return moved.minus(q.times(growth)).onTopOf(growth.times(r));
  }
}
