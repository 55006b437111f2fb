package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.EXP;
import static dev.loopless.scalar.ScalarOp.SQRT;

import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The matrix exponential: a Taylor series of the halved matrix, squared as often as it was halved.
 */
public final class MatrixExponential extends MatRecipe {
  public static final Recipe RECIPE = new MatrixExponential();

  /** The series is summed as a polynomial in this power of the matrix. */
  private static final int STRIDE = 4;

  /** Enough to bring any finite number down to 1. */
  private static final int MOST_HALVINGS = Double.MAX_EXPONENT + 1;

  /**
   * Of {@code G, A, E}: the change of {@code exp(A)} along {@code E}, which is a corner of {@code
   * exp([A E; 0 A])}. {@code G} is the matrix that was first differentiated, and it alone says how
   * often to halve, whatever the size of {@code E}.
   */
  private static final Recipe SLOPE =
      new Operator(Problem.SLOPE) {
        @Override
        public boolean follows(int operand) {
          return operand > 0;
        }

        @Override
        Mat valueOf(List<Mat> x) {
          return corner(exponential(x.get(0), doubled(x.get(1), x.get(2))));
        }

        @Override
        Mat transposedOf(List<Mat> x) {
          return x.get(0).through(this, x.get(1), x.get(2).transposed()).transposed();
        }

        @Override
        Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
          return corner(
              x.get(0).through(this, doubled(x.get(1), x.get(2)), doubled(dx.get(1), dx.get(2))));
        }
      };

  private MatrixExponential() {
    super(Problem.EXPONENTIAL);
  }

  @Override
  Mat valueOf(List<Mat> x) {
    return exponential(x.get(0), x.get(0));
  }

  @Override
  Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
    return x.get(0).through(SLOPE, x.get(0), dx.get(0));
  }

  private static Mat doubled(Mat a, Mat corner) {
    return a.beside(corner).onTopOf(a.zeros(a.rows(), a.cols()).beside(a));
  }

  private static Mat corner(Mat doubled) {
    return doubled.top(doubled.rows() / 2).colsFrom(doubled.cols() / 2);
  }

  private static Mat exponential(Mat gauge, Mat a) {
    if (a.offDiagonal().isAbsent()) {
      return a.map(EXP).only((row, col) -> row == col);
    }
    Pattern power = a.expr().pattern();
    int terms = 1;
    for (; terms < a.rows() && !power.isEmpty(); terms++) {
      power = power.times(a.expr().pattern());
    }
    // Past 1/20! nothing is left of a norm of 1, even in the second derivative. For f32 it is
    // 1/12!.
    int enough = a.isSingle() ? 12 : 20;
    if (power.isEmpty() && terms <= enough) {
      return series(a, terms); // The zeros alone make every further power vanish.
    }
    Mat one = a.number(1);
    Mat reach = reach(gauge);
    Mat fraction =
        Iteration.run(
                "exp_halving",
                MOST_HALVINGS,
                List.of(one),
                state -> one.below(reach.scaled(state.get(0))),
                state -> List.of(state.get(0).scaled(0.5)))
            .get(0)
            .plus(reach.nanUnlessFinite());
    return Iteration.run(
            "exp_squaring",
            MOST_HALVINGS,
            List.of(series(a.scaled(fraction), enough), fraction),
            state -> state.get(1).below(one),
            state -> List.of(state.get(0).times(state.get(0)), state.get(1).scaled(2)))
        .get(0);
  }

  /**
   * A bound on how fast the powers grow. That of the square is far lower for {@code [1 1e8; 0 -1]},
   * and each needless squaring would double the error.
   */
  private static Mat reach(Mat a) {
    Mat bySquare = a.times(a).norm().map(SQRT);
    return bySquare.below(a.number(Double.POSITIVE_INFINITY)).choose(bySquare, a.norm());
  }

  /** The first terms, by Paterson and Stockmeyer's scheme. */
  private static Mat series(Mat a, int terms) {
    Mat square = a.times(a);
    List<Mat> powers = List.of(a.identity(a.rows()), a, square, square.times(a));
    Mat stride = square.times(square);
    Mat sum = a.zeros(a.rows(), a.cols());
    for (int k = terms - 1; k >= 0; k--) {
      double factorial = IntStream.rangeClosed(1, k).asDoubleStream().reduce(1, (x, y) -> x * y);
      sum = k % STRIDE == STRIDE - 1 ? sum.times(stride) : sum;
      sum = sum.plus(powers.get(k % STRIDE).scaled(1 / factorial));
    }
    return sum;
  }
}
