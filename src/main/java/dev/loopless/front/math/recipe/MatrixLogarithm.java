package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import java.util.List;
import java.util.function.Function;

/**
 * The principal logarithm of any square matrix: square roots bring it near the identity, where a
 * series converges. It is NaN if a root does not exist in real numbers.
 */
public final class MatrixLogarithm extends MatRecipe {
  public static final Recipe RECIPE = new MatrixLogarithm();

  /** Of roots, and of the steps to one. A step at least halves the distance from it. */
  private static final int MOST_STEPS = 100;

  /** The series is summed once the square of the distance from the identity is below this. */
  private static final double NEAR = 0.25;

  /** Of {@code A, E}: the change along {@code E}, which is a corner of {@code log([A E; 0 A])}. */
  private static final Recipe SLOPE =
      new Operator(Problem.SLOPE) {
        @Override
        Mat valueOf(List<Mat> x) {
          return corner(logarithm(doubled(x.get(0), x.get(1))));
        }

        @Override
        Mat transposedOf(List<Mat> x) {
          return x.get(0).transposed().through(this, x.get(1));
        }

        @Override
        Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
          return corner(doubled(x.get(0), x.get(1)).through(this, doubled(dx.get(0), dx.get(1))));
        }
      };

  private MatrixLogarithm() {
    super(Problem.PRINCIPAL_LOGARITHM);
  }

  @Override
  Mat valueOf(List<Mat> x) {
    return logarithm(x.get(0));
  }

  @Override
  Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
    return x.get(0).through(SLOPE, dx.get(0));
  }

  private static Mat logarithm(Mat a) {
    Mat identity = a.identity(a.rows());
    Function<Mat, Mat> reach = root -> root.minus(identity).times(root.minus(identity)).norm();
    List<Mat> near =
        Iteration.run(
            "log_roots",
            MOST_STEPS,
            List.of(a, a.number(2)),
            state -> a.number(NEAR).below(reach.apply(state.get(0))),
            state -> List.of(squareRoot(state.get(0)), state.get(1).scaled(2)));
    Mat root = near.get(0);
    return inverseTanh(root.plus(identity).solve(root.minus(identity)))
        .scaled(near.get(1))
        .nanUnless(reach.apply(root).atMost(a.number(NEAR)));
  }

  /** By Denman and Beavers, who converge quadratically on the root and its inverse. */
  private static Mat squareRoot(Mat a) {
    Mat identity = a.identity(a.rows());
    double half = Math.sqrt(a.epsilon());
    List<Mat> end =
        Iteration.run(
            "log_root_step",
            MOST_STEPS,
            List.of(a, identity, a.number(1), a.number(1)),
            state -> a.number(half).below(state.get(3)),
            state -> {
              Mat root = state.get(0).plus(state.get(1).solve(identity)).scaled(0.5);
              Mat inverse = state.get(1).plus(state.get(0).solve(identity)).scaled(0.5);
              // The test lags by a step, since a large entry may hide that a small one still moves.
              Mat gap = root.times(inverse).minus(identity).diagonal().abs().sum();
              return List.of(root, inverse, gap, state.get(2));
            });
    Mat root = end.get(0);
    return root.nanUnless(root.times(root).minus(a).norm().atMost(a.norm().scaled(half)));
  }

  /** For a matrix whose eigenvalues are at most 1/3. */
  private static Mat inverseTanh(Mat z) {
    Mat square = z.times(z);
    return Iteration.run(
            "log_series",
            z.isSingle() ? 9 : 18,
            List.of(z, z, z.number(1)),
            state -> z.abs().sum().scaled(z.epsilon()).below(state.get(1).abs().sum()),
            state -> {
              Mat power = state.get(1).times(square);
              Mat exponent = state.get(2).plus(2);
              return List.of(state.get(0).plus(power.over(exponent)), power, exponent);
            })
        .get(0);
  }
}
