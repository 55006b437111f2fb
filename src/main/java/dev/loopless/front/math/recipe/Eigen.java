package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import dev.loopless.matrix.Shape;
import java.util.List;

/** The eigenvalues and eigenvectors of a symmetric matrix. */
public final class Eigen extends MatRecipe {
  public static final Recipe RECIPE = new Eigen();

  private Eigen() {
    super(Problem.EIGEN);
  }

  @Override
  public Shape shape(List<Expr> operands) {
    int n = operands.get(0).shape().rows();
    return new Shape(n, n + 1);
  }

  @Override
  Mat valueOf(List<Mat> x) {
    Diagonalized found = Diagonalized.ofSymmetric(x.get(0)).signed().ascending();
    return found.right().beside(found.values());
  }

  /** {@code V' dA V} has {@code dλ} on its diagonal, and elsewhere {@code V' dV} times the gaps. */
  @Override
  Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
    Mat v = y.left(y.rows());
    Mat values = y.col(y.rows());
    Mat moved = v.transposed().times(dx.get(0).symmetricPart().times(v)).mirrored();
    return v.times(moved.scaled(Spectrum.inverseGaps(values)))
        .beside(values.through(Untied.EIGENVALUES, moved.diagonal()));
  }
}
