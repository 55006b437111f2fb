package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import dev.loopless.matrix.Shape;
import java.util.List;

/** Least squares by QR, for a matrix of full column rank. */
public final class Fit extends MatRecipe {
  public static final Recipe RECIPE = new Fit();

  private Fit() {
    super(Problem.FIT);
  }

  @Override
  public Shape shape(List<Expr> operands) {
    return new Shape(operands.get(0).shape().cols(), operands.get(1).shape().cols());
  }

  @Override
  Mat valueOf(List<Mat> x) {
    return GramSchmidt.suits(x.get(0))
        ? new GramSchmidt(x.get(0), x.get(1))
            .fit()
            .orElse("reflected_fit", x, given -> List.of(byReflections(given)))
            .get(0)
        : byReflections(x);
  }

  private static Mat byReflections(List<Mat> x) {
    int n = x.get(0).cols();
    Mat reduced = new Householder(x.get(0).beside(x.get(1)), n).reduced();
    return reduced.left(n).solve(reduced.colsFrom(n));
  }

  /** The normal equations give {@code R dy = Q' (dB - dA y) + R' \ dA' (B - A y)}. */
  @Override
  Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
    Mat a = x.get(0);
    Mat factors = a.through(Qr.RECIPE);
    Mat r = factors.rowsFrom(a.rows()).upperTriangle();
    Mat along = factors.top(a.rows()).transposed().times(dx.get(1).minus(dx.get(0).times(y)));
    Mat across = dx.get(0).transposed().times(x.get(1).minus(a.times(y)));
    return r.solve(along.plus(r.transposed().solve(across)));
  }
}
