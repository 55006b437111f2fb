package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import java.util.List;

/** Values whose slopes the user supplies. */
public final class Supplied {
  public static final Recipe NO_SLOPE =
      new MatRecipe(Problem.IGNORE_DERIVATIVES) {
        @Override
        public boolean follows(int operand) {
          return false;
        }

        @Override
        Mat valueOf(List<Mat> x) {
          return x.get(0);
        }

        @Override
        Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
          return dx.get(0);
        }
      };

  /** Takes {@code y} and {@code x} as columns. */
  public static final Recipe JACOBIAN =
      new MatRecipe(Problem.WITH_JACOBIAN) {
        @Override
        public boolean follows(int operand) {
          return operand == 1;
        }

        @Override
        Mat valueOf(List<Mat> x) {
          return x.get(0);
        }

        @Override
        Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
          return x.get(2).times(dx.get(1));
        }
      };

  private Supplied() {}
}
