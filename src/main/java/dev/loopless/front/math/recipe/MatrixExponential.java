package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.EXP;

import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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

  /** So many halvings at a time bring down a matrix whose fourth power overflows. */
  private static final int SHRINKING = 32;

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
    // The square tells best how fast the powers grow. It is far smaller than the norm suggests for
    // [1 1e8; 0 -1], and each needless squaring would double the error.
    Shrunk shrunk = shrunk(gauge);
    Mat further =
        Iteration.run(
                "exp_halving",
                MOST_HALVINGS,
                List.of(one, shrunk.size),
                state -> one.below(state.get(1)),
                state -> List.of(state.get(0).scaled(0.5), state.get(1).scaled(1.0 / 16)))
            .get(0)
            .plus(shrunk.size.nanUnlessFinite());
    Mat fraction = further.scaled(shrunk.multiple);
    Mat small = a.scaled(fraction);
    Mat start =
        gauge.equals(a) && a.forSpeed()
            ? eighteenTerms(small, shrunk.square.scaled(further.scaled(further)))
            : series(small, enough);
    return Iteration.run(
            "exp_squaring",
            MOST_HALVINGS,
            List.of(start, fraction),
            state -> state.get(1).below(one),
            state -> List.of(state.get(0).times(state.get(0)), state.get(1).scaled(2)))
        .get(0);
  }

  /** The square of a multiple of a matrix, and the sum of the squares of its entries. */
  private record Shrunk(Mat multiple, Mat square, Mat size) {}

  /** The multiple is 1, unless the size would overflow. */
  private static Shrunk shrunk(Mat a) {
    UnaryOperator<Mat> square = multiple -> a.scaled(multiple).times(a.scaled(multiple));
    Function<Mat, List<Mat>> stateAt =
        multiple ->
            List.of(multiple, square.apply(multiple), square.apply(multiple).sumOfSquares());
    List<Mat> end =
        Iteration.run(
            "exp_shrinking",
            MOST_HALVINGS / SHRINKING,
            stateAt.apply(a.number(1)),
            state -> state.get(2).below(a.number(Double.POSITIVE_INFINITY)).not(),
            state -> stateAt.apply(state.get(0).scaled(Math.scalb(1.0, -SHRINKING))));
    return new Shrunk(end.get(0), end.get(1), end.get(2));
  }

  /**
   * The series up to the 18th power with five products, where Paterson and Stockmeyer take seven.
   * The form is Bader, Blanes and Casas's, and its numbers solve the 18 equations that say so.
   */
  private static Mat eighteenTerms(Mat a, Mat square) {
    Mat cube = square.times(a);
    List<Mat> powers = List.of(a, square, cube, cube.times(cube));
    Mat identity = a.identity(a.rows());
    Mat ninth =
        combination(powers, -0.10036558103014462, -0.00802924648241157, -0.00089213849804573, 0)
            .times(
                combination(
                    powers, 0, -0.09233646193671186, -0.016936493900208172, -1.4008679818203616e-5))
            .plus(
                combination(
                    powers,
                    -0.06764045190713819,
                    0.06759613017704597,
                    0.029555257042931552,
                    -1.391802575160607e-5));
    Mat other =
        ninth
            .plus(
                combination(
                    powers,
                    1.680158138789062,
                    0.05717798464788655,
                    -0.0069821012248805206,
                    3.3497501708607054e-5))
            .plus(identity.scaled(-11.148502971774368));
    return other
        .times(ninth)
        .plus(
            combination(
                powers,
                0.24591022090110864,
                1.3626670832081904,
                0.4989210256916943,
                -0.0006409274300585366))
        .plus(identity);
  }

  private static Mat combination(List<Mat> powers, double... weights) {
    return IntStream.range(0, weights.length)
        .filter(k -> weights[k] != 0)
        .mapToObj(k -> powers.get(k).scaled(weights[k]))
        .reduce(Mat::plus)
        .orElseThrow();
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
