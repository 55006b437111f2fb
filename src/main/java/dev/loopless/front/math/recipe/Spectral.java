package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.EXPM1;
import static dev.loopless.scalar.ScalarOp.LOG;
import static dev.loopless.scalar.ScalarOp.LOG1P;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.SQRT;

import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Recipe;
import java.util.List;

/**
 * A function of a symmetric matrix, which acts on its eigenvalues. By Daleckii and Krein, its first
 * and second derivatives in the basis of eigenvectors are the function's divided differences, and
 * those stay finite at repeated eigenvalues.
 *
 * <p>All three have a slope that is a multiple of {@code x^(p - 1)}, with {@code p} for an operand.
 */
public final class Spectral extends MatRecipe {
  public static final Spectral SQUARE_ROOT = new Spectral(Problem.SQUARE_ROOT);
  public static final Spectral LOGARITHM = new Spectral(Problem.LOGARITHM);
  public static final Spectral POWER = new Spectral(Problem.POWER);

  /** Of {@code A, p, E}: the change along {@code E}. */
  private final Recipe slope =
      new Operator(Problem.SLOPE) {
        @Override
        Mat valueOf(List<Mat> x) {
          Diagonalized found = Diagonalized.ofSymmetric(x.get(0));
          Mat v = found.right();
          Mat weights = firstDifferences(clipped(found.values()), x.get(1));
          return outOf(v, into(v, x.get(2)).scaled(weights));
        }

        @Override
        Mat transposedOf(List<Mat> x) {
          return x.get(0).through(this, x.get(1), x.get(2));
        }

        @Override
        Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
          Mat a = x.get(0);
          Mat p = x.get(1);
          Mat alongLogarithm = a.through(LOGARITHM.slope, a.number(0), x.get(2));
          Mat byExponent =
              y.times(logarithm(a)).plus(a.through(Spectral.this, p).times(alongLogarithm));
          return a.through(this, p, dx.get(2))
              .plus(curvature(a, p, x.get(2), dx.get(0)))
              .plus(byExponent.scaled(dx.get(1)));
        }
      };

  private Spectral(Problem problem) {
    super(problem);
  }

  @Override
  Mat valueOf(List<Mat> x) {
    Diagonalized found = Diagonalized.ofSymmetric(x.get(0));
    Mat v = found.right();
    Mat values = apply(clipped(found.values()), x.get(1));
    return v.scaled(values.transposed()).times(v.transposed()).mirrored();
  }

  @Override
  Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
    Mat a = x.get(0);
    return a.through(slope, x.get(1), dx.get(0)).plus(y.times(logarithm(a)).scaled(dx.get(1)));
  }

  private static Mat logarithm(Mat a) {
    return a.through(LOGARITHM, a.number(0));
  }

  /** The symmetric part of a matrix, in a basis. */
  private static Mat into(Mat basis, Mat matrix) {
    return basis.transposed().times(matrix.symmetricPart().times(basis)).mirrored();
  }

  private static Mat outOf(Mat basis, Mat symmetric) {
    return basis.times(symmetric).times(basis.transposed()).mirrored();
  }

  /** An eigenvalue that only rounding has made negative is 0, as in Julia. */
  private static Mat clipped(Mat values) {
    Mat zero = values.number(0);
    Mat noise = Spectrum.resolution(values).negated();
    return noise.atMost(values).and(values.below(zero)).choose(zero, values);
  }

  private Mat apply(Mat values, Mat p) {
    return switch (problem()) {
      case SQUARE_ROOT -> values.map(SQRT);
      case LOGARITHM -> values.map(LOG);
      default -> values.map(POW, p);
    };
  }

  /** {@code (f(b) - f(a)) / (b - a)} for each pair of values, without cancellation. */
  private Mat firstDifferences(Mat a, Mat p) {
    Mat fa = apply(a, p);
    if (problem() == Problem.SQUARE_ROOT) {
      Mat sums = fa.plus(fa.transposed());
      return sums.reciprocal().nanWhere(sums.isZero()).mirrored();
    }
    boolean logarithm = problem() == Problem.LOGARITHM;
    Mat gap = a.transposed().minus(a);
    Mat logRatio = gap.over(a).map(LOG1P);
    Mat closeRise = logarithm ? logRatio : fa.scaled(p.scaled(logRatio).map(EXPM1));
    Mat rise = gap.abs().below(a.abs().scaled(0.5)).choose(closeRise, fa.transposed().minus(fa));
    Mat tangent = logarithm ? a.reciprocal() : p.scaled(a.map(POW, p.plus(-1)));
    Mat all = gap.isZero().choose(tangent, rise.over(gap)).mirrored();
    Mat firsts =
        all.arrange(a.rows(), a.rows(), (i, j) -> i == j ? tangent.at(i, 0) : all.at(i, j));
    return firsts.plus(firsts.nanUnlessFinite()).plus(fa.nanUnlessFinite().sum());
  }

  /** The second derivative along two matrices. */
  private Mat curvature(Mat a, Mat p, Mat first, Mat second) {
    int n = a.rows();
    Mat eigen = a.through(Eigen.RECIPE);
    Mat v = eigen.left(n);
    Mat values = clipped(eigen.col(n));
    Mat firsts = firstDifferences(values, p);
    Mat e = into(v, first);
    Mat f = into(v, second);
    Mat sum = a.zeros(n, n);
    for (int k = 0; k < n; k++) {
      sum = sum.plus(secondDifferences(values, p, firsts, k).scaled(e.col(k).times(f.row(k))));
    }
    return outOf(v, sum.plus(sum.transposed()));
  }

  /** The second divided differences of ascending values, at the k-th and each pair. */
  private Mat secondDifferences(Mat values, Mat p, Mat firsts, int k) {
    if (problem() == Problem.SQUARE_ROOT) {
      return firsts.col(k).times(firsts.row(k)).scaled(firsts).negated();
    }
    int n = values.rows();
    Mat.Places<Integer> low = (i, j) -> Math.min(k, Math.min(i, j));
    Mat.Places<Integer> high = (i, j) -> Math.max(k, Math.max(i, j));
    Mat.Places<Integer> mid = (i, j) -> i + j + k - low.at(i, j) - high.at(i, j);
    Mat middle = values.arrange(n, n, (i, j) -> values.at(mid.at(i, j), 0));
    Mat down = values.arrange(n, n, (i, j) -> values.at(low.at(i, j), 0)).minus(middle);
    Mat up = values.arrange(n, n, (i, j) -> values.at(high.at(i, j), 0)).minus(middle);
    Mat apart =
        firsts
            .arrange(n, n, (i, j) -> firsts.at(mid.at(i, j), high.at(i, j)))
            .minus(firsts.arrange(n, n, (i, j) -> firsts.at(low.at(i, j), mid.at(i, j))))
            .over(up.minus(down));

    // Three terms of the Taylor series at the middle value serve where that would cancel.
    Mat x = down.over(middle);
    Mat z = up.over(middle);
    Mat quadratic = x.scaled(x.plus(z)).plus(z.scaled(z)).scaled(p.plus(-3).scaled(1.0 / 4));
    Mat series = x.plus(z).plus(quadratic).scaled(p.plus(-2).scaled(1.0 / 3)).plus(1);
    Mat tangent = firsts.arrange(n, n, (i, j) -> firsts.at(mid.at(i, j), mid.at(i, j)));
    Mat close = tangent.over(middle).scaled(p.plus(-1).scaled(0.5)).scaled(series);
    return z.minus(x).abs().below(p.number(Math.sqrt(Math.sqrt(p.epsilon())))).choose(close, apart);
  }
}
