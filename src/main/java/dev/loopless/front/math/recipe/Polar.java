package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Op;
import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import java.util.List;

/**
 * The factor {@code U} of {@code A = U H}. It turns by the skew {@code Ω} with {@code H Ω + Ω H =
 * U' dA - dA' U}, which divides by sums of singular values and never by their gaps.
 */
public final class Polar extends MatRecipe {
  public static final Recipe RECIPE = new Polar();

  /** Of {@code A} and a skew {@code C}: the {@code Ω} with {@code H Ω + Ω H = C}. */
  private static final Recipe SYLVESTER =
      new Operator(Problem.SLOPE) {
        @Override
        Mat valueOf(List<Mat> x) {
          Diagonalized found = Diagonalized.ofGeneral(x.get(0));
          Mat v = found.right();
          Mat values = found.values();
          Mat weights = Spectrum.inverses(values.plus(values.transposed()), values).offDiagonal();
          return v.times(v.transposed().times(x.get(1)).times(v).scaled(weights))
              .times(v.transposed());
        }

        @Override
        Mat transposedOf(List<Mat> x) {
          // The rule is only right for skew matrices, and no other part of an adjoint is used.
          return x.get(0).through(this, x.get(1).minus(x.get(1).transposed()).scaled(0.5));
        }

        @Override
        Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
          Mat a = x.get(0);
          Mat u = a.through(RECIPE);
          Mat dh =
              turn(u, a, dx.get(0)).transposed().times(a).plus(u.transposed().times(dx.get(0)));
          Mat half = dh.times(y);
          return a.through(this, dx.get(1).minus(half.minus(half.transposed())));
        }
      };

  private Polar() {
    super(Problem.POLAR);
  }

  @Override
  Mat valueOf(List<Mat> x) {
    Diagonalized found = Diagonalized.ofGeneral(x.get(0));
    return found.left().times(found.right().transposed());
  }

  @Override
  Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
    return turn(y, x.get(0), dx.get(0));
  }

  private static Mat turn(Mat u, Mat a, Mat da) {
    int n = a.cols();
    Mat h = u.transposed().times(a).mirrored();
    Mat moved = u.transposed().times(da);
    Mat skew = moved.minus(moved.transposed());
    Mat du = u.times(n <= 3 ? smallSpin(h, skew) : a.through(SYLVESTER, skew));
    if (a.rows() > n) {
      du = du.plus(da.minus(u.times(moved)).timesInverse(h));
    }
    // A singular matrix has several factors U, and U jumps between them.
    Mat values = a.through(Svd.RECIPE).row(a.rows()).transposed();
    return du.scaled(a.number(1).nanUnless(Spectrum.resolution(values).below(values.row(n - 1))));
  }

  /** Up to 3×3 a skew matrix is a vector, and the equation is {@code (tr(H) I - H) ω = c}. */
  private static Mat smallSpin(Mat h, Mat skew) {
    Mat trace = h.diagonal().sum();
    if (h.rows() < 3) {
      return skew.offDiagonal().over(trace);
    }
    Mat axis = skew.arrange(3, 1, (row, col) -> skew.at((row + 2) % 3, (row + 1) % 3));
    Mat inertia = h.identity(3).scaled(trace).minus(h);
    Mat spin = inertia.node(new Op.Solve(Op.Method.CHOLESKY), axis);
    Mat half =
        spin.arrange(3, 3, (row, col) -> row == (col + 1) % 3 ? spin.at(3 - row - col, 0) : null);
    return half.minus(half.transposed());
  }
}
