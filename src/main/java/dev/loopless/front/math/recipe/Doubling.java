package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import dev.loopless.structure.Symmetry;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The discrete Lyapunov and Riccati equations. Each step doubles the horizon, and squares the
 * transition matrix that is left. The answer is complete once that has vanished, which also proves
 * it stable.
 */
public final class Doubling {
  public static final Recipe LYAPUNOV =
      new MatRecipe.Operator(Problem.LYAPUNOV) {
        @Override
        Mat valueOf(List<Mat> x) {
          boolean symmetric = Symmetry.isProved(x.get(1).expr());
          Mat sum =
              untilStable(
                  "lyapunov_step",
                  x,
                  state -> {
                    Mat a = state.get(0);
                    Mat known = symmetric ? state.get(1).mirrored() : state.get(1);
                    Mat next = known.plus(a.times(known).times(a.transposed()));
                    return List.of(a.times(a), symmetric ? next.mirrored() : next);
                  });
          return symmetric ? sum.mirrored() : sum;
        }

        @Override
        Mat transposedOf(List<Mat> x) {
          return x.get(0).transposed().through(this, x.get(1));
        }

        @Override
        Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
          Mat a = x.get(0);
          Mat da = dx.get(0);
          Mat moved = da.times(y.times(a.transposed())).plus(a.times(y).times(da.transposed()));
          return a.through(this, dx.get(1).plus(moved));
        }
      };

  /** By the structure-preserving doubling of Chu, Fan, Lin and Wang. */
  public static final Recipe RICCATI =
      new MatRecipe(Problem.RICCATI) {
        @Override
        Mat valueOf(List<Mat> x) {
          Mat b = x.get(1);
          Mat reach = b.times(x.get(3).symmetricPart().solve(b.transposed())).mirrored();
          Mat q = x.get(2).symmetricPart();
          Mat rough =
              untilStable("riccati_step", List.of(x.get(0), q, reach), this::step).mirrored();

          // Doubling loses digits where the system is hard to steer. One Newton step restores them.
          Mat closed = x.get(0).minus(b.times(gain(rough, x))).transposed();
          Mat cost = rough.plus(closed.through(LYAPUNOV, defect(rough, x))).mirrored();
          Mat allowed = cost.abs().sum().scaled(Math.sqrt(cost.epsilon()));
          return cost.nanUnless(defect(cost, x).abs().sum().atMost(allowed));
        }

        /** By how much a cost misses the equation. */
        private Mat defect(Mat cost, List<Mat> x) {
          Mat gain = gain(cost, x);
          Mat closed = x.get(0).minus(x.get(1).times(gain)).transposed();
          Mat steering = gain.transposed().times(x.get(3).symmetricPart()).times(gain);
          Mat next =
              x.get(2)
                  .symmetricPart()
                  .plus(steering)
                  .plus(closed.times(cost).times(closed.transposed()));
          return next.minus(cost).mirrored();
        }

        private Mat gain(Mat cost, List<Mat> x) {
          Mat weighed = x.get(1).transposed().times(cost);
          return x.get(3)
              .symmetricPart()
              .plus(weighed.times(x.get(1)))
              .solve(weighed.times(x.get(0)));
        }

        private List<Mat> step(List<Mat> state) {
          Mat a = state.get(0);
          Mat cost = state.get(1).mirrored();
          Mat reach = state.get(2).mirrored();
          Mat solved = a.identity(a.rows()).plus(reach.times(cost)).solve(a.beside(reach));
          Mat closed = solved.left(a.cols());
          return List.of(
              a.times(closed),
              cost.plus(a.transposed().times(cost.times(closed))).mirrored(),
              reach.plus(a.times(solved.colsFrom(a.cols())).times(a.transposed())).mirrored());
        }

        /** The gain is optimal, so its change has no effect, and a Lyapunov equation is left. */
        @Override
        Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
          Mat gain = gain(y, x);
          Mat closed = x.get(0).minus(x.get(1).times(gain)).transposed();
          Mat moved = closed.times(y).times(dx.get(0).minus(dx.get(1).times(gain)));
          Mat costs = dx.get(2).plus(gain.transposed().times(dx.get(3)).times(gain));
          return closed.through(LYAPUNOV, costs.plus(moved.scaled(2)).symmetricPart());
        }
      };

  private Doubling() {}

  /** The state starts with the transition matrix and the answer so far. */
  private static Mat untilStable(String name, List<Mat> start, UnaryOperator<List<Mat>> step) {
    Mat any = start.get(0);
    Mat vanished = any.number(any.epsilon());
    // Over a longer horizon, rounding alone could damp a matrix that is not stable.
    int mostSteps = -Math.getExponent(any.epsilon()) - 2;
    List<Mat> end =
        Iteration.run(
            name, mostSteps, start, state -> vanished.below(state.get(0).abs().sum()), step);
    return end.get(1).nanUnless(end.get(0).abs().sum().atMost(vanished));
  }
}
