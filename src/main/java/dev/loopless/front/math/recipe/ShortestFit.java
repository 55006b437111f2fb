package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.MAX;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import dev.loopless.matrix.Shape;
import java.util.List;

/** The shortest least-squares solution, for a matrix of any shape and rank. */
public final class ShortestFit extends MatRecipe {
  public static final Recipe RECIPE = new ShortestFit();

  /**
   * Of {@code A}, its pseudoinverse and its change: that change, or NaN if it raises the rank,
   * where the solution jumps. Going backward, any change might.
   */
  private static final Recipe KEEPING_RANK =
      new Operator(Problem.SLOPE) {
        @Override
        public boolean follows(int operand) {
          return operand == 2;
        }

        @Override
        Mat valueOf(List<Mat> x) {
          Mat a = x.get(0);
          Mat da = x.get(2);
          Mat outside = da.minus(a.times(x.get(1).times(da)));
          Mat rising = outside.minus(outside.times(x.get(1)).times(a)).norm();
          Mat rises = da.norm().scaled(Math.sqrt(a.epsilon())).below(rising);
          return da.scaled(a.number(1).nanWhere(isDeficient(x).and(rises)));
        }

        @Override
        Mat transposedOf(List<Mat> x) {
          return x.get(2).scaled(x.get(0).number(1).nanWhere(isDeficient(x)));
        }

        @Override
        Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
          return x.get(0).through(this, x.get(1), dx.get(2));
        }

        /** The trace of {@code pinv(A) * A} is the rank. */
        private Mat isDeficient(List<Mat> x) {
          Mat a = x.get(0);
          Mat rank = a.scaled(x.get(1).transposed()).sum();
          return rank.below(a.number(Math.min(a.rows(), a.cols()) - 0.5));
        }
      };

  private ShortestFit() {
    super(Problem.SHORTEST_FIT);
  }

  @Override
  public Shape shape(List<Expr> operands) {
    return new Shape(operands.get(0).shape().cols(), operands.get(1).shape().cols());
  }

  @Override
  public boolean follows(int operand) {
    return operand < 2;
  }

  @Override
  Mat valueOf(List<Mat> x) {
    // Reflections give Q for less work than so many further columns take, as in a pseudoinverse.
    return GramSchmidt.suits(x.get(0)) && x.get(1).cols() <= x.get(0).cols()
        ? new GramSchmidt(x.get(0), x.get(1))
            .shortestFit(x.get(2), x.get(3))
            .orElse("shortest_fit", x, given -> List.of(byReflections(given)))
            .get(0)
        : byReflections(x);
  }

  private static Mat byReflections(List<Mat> x) {
    Mat a = x.get(0);
    if (a.rows() < a.cols()) {
      Householder qr = new Householder(a.transposed(), a.rows());
      return qr.basis().times(ofTriangle(qr.reduced().transposed(), x.get(1), x.get(2), x.get(3)));
    }
    Householder qr = new Householder(a, a.cols());
    return ofTriangle(qr.reduced(), qr.basis().transposed().times(x.get(1)), x.get(2), x.get(3));
  }

  /**
   * Where the norm of the inverse shows that no singular value is dropped, substitution gives the
   * answer. The rotations then get an identity matrix, and their loop takes no step.
   */
  private static Mat ofTriangle(Mat triangle, Mat sides, Mat absolute, Mat relative) {
    Mat identity = triangle.identity(triangle.rows());
    // Adding 0 makes every pivot present, so that an absent one gives no finite inverse.
    Mat t = triangle.plus(identity.scaled(triangle.nanUnlessFinite().sum().plus(0)));
    Mat cutoff = absolute.map(MAX, relative.scaled(t.norm()));
    Mat regular = t.solve(identity).norm().scaled(cutoff).below(t.number(1));

    Diagonalized found = Diagonalized.ofGeneral(regular.choose(identity, t));
    Mat values = found.values();
    Mat dropped = values.atMost(absolute.map(MAX, relative.scaled(values.largest())));
    Mat weights = dropped.choose(t.number(0), found.left().transposed().times(sides).over(values));
    return regular.choose(t.solve(sides), found.right().times(weights));
  }

  /** Golub and Pereyra's rule, with {@code P} for the pseudoinverse. */
  @Override
  Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
    Mat a = x.get(0);
    Mat p = a.through(this, a.identity(a.rows()), x.get(2), x.get(3));
    Mat da = a.through(KEEPING_RANK, p, dx.get(0));
    Mat misfit = p.transposed().times(da.transposed().times(x.get(1).minus(a.times(y))));
    Mat drift = da.transposed().times(p.transposed().times(y));
    return p.times(dx.get(1).minus(da.times(y)).plus(misfit).minus(a.times(drift))).plus(drift);
  }
}
