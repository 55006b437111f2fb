package dev.loopless.front.math;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.math.recipe.Eigen;
import dev.loopless.front.math.recipe.Fit;
import dev.loopless.front.math.recipe.Lu;
import dev.loopless.front.math.recipe.Polar;
import dev.loopless.front.math.recipe.Qr;
import dev.loopless.front.math.recipe.ShortestFit;
import dev.loopless.front.math.recipe.Svd;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Recipe;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.structure.Symmetry;
import java.util.List;
import java.util.stream.IntStream;

/** Factorizations with several results, and what is read off them. Operands are floats. */
public final class Decompositions {
  /** Ascending values, and orthonormal vectors in columns. */
  public record Eigenpairs(Matrix values, Matrix vectors) {}

  /** The thin {@code left * Diagonal(values) * right'}, with descending values. */
  public record Singular(Matrix left, Matrix values, Matrix right) {}

  /** Two factors, whose product is the matrix. */
  public record Factors(Matrix first, Matrix second) {}

  /**
   * {@code lower * upper} is the matrix with its rows in {@code order}, or {@code swaps} times it.
   */
  public record Pivoted(Matrix lower, Matrix upper, Matrix order, Matrix swaps) {}

  /** Singular values count as zero up to the greater of two bounds. */
  public record Cutoff(Matrix absolute, Matrix relative) {}

  private Decompositions() {}

  /** Whether a square matrix is declared, proved or known to be symmetric. */
  public static boolean isSymmetric(Algebra algebra, Matrix square) {
    if (!square.isConstant() && Symmetry.isProved(algebra.expr(square))) {
      return true;
    }
    Values known = algebra.known(square);
    return known != null
        && IntStream.range(0, square.size())
            .allMatch(
                at ->
                    Double.compare(
                            known.number(at) + 0, known.number(square.shape().mirror(at)) + 0)
                        == 0);
  }

  public static Eigenpairs eigen(Algebra algebra, Matrix symmetric) {
    int n = symmetric.shape().rows();
    Matrix all = by(algebra, Eigen.RECIPE, symmetric);
    return new Eigenpairs(block(algebra, all, 0, n, n, 1), block(algebra, all, 0, 0, n, n));
  }

  public static Singular svd(Algebra algebra, Matrix a) {
    int m = a.shape().rows();
    int n = a.shape().cols();
    if (m < n) {
      Singular flipped = svd(algebra, algebra.transpose(a));
      return new Singular(/* left= */ flipped.right, flipped.values, /* right= */ flipped.left);
    }
    Matrix all = by(algebra, Svd.RECIPE, a);
    return new Singular(
        block(algebra, all, 0, 0, m, n),
        algebra.reshape(block(algebra, all, m, 0, 1, n), new Shape(n, 1)),
        block(algebra, all, m + 1, 0, n, n));
  }

  /** The nearest matrix with orthonormal rows or columns, and a symmetric semidefinite one. */
  public static Factors polar(Algebra algebra, Matrix a) {
    Matrix u =
        a.shape().rows() < a.shape().cols()
            ? algebra.transpose(by(algebra, Polar.RECIPE, algebra.transpose(a)))
            : by(algebra, Polar.RECIPE, a);
    Matrix h = Products.product(algebra, List.of(algebra.transpose(u), a));
    return new Factors(u, Rearrangements.symmetric(algebra, h, true));
  }

  /** The thin Q, and R. */
  public static Factors qr(Algebra algebra, Matrix a) {
    int m = a.shape().rows();
    int n = a.shape().cols();
    int k = Math.min(m, n);
    Matrix all = by(algebra, Qr.RECIPE, block(algebra, a, 0, 0, m, k));
    Matrix q = block(algebra, all, 0, 0, m, k);
    Matrix r = Rearrangements.band(algebra, block(algebra, all, m, 0, k, k), 0, -1);
    if (k == n) {
      return new Factors(q, r);
    }
    Matrix rest =
        Products.product(algebra, List.of(algebra.transpose(q), block(algebra, a, 0, k, m, n - k)));
    return new Factors(q, Concatenation.join(algebra, List.of(List.of(r, rest)), n));
  }

  public static Pivoted lu(Algebra algebra, Matrix a) {
    int m = a.shape().rows();
    int n = a.shape().cols();
    int k = Math.min(m, n);
    Matrix all = by(algebra, Lu.RECIPE, a);
    Matrix multiples = Rearrangements.band(algebra, block(algebra, all, 0, 0, m, k), -1, 1);
    Matrix rows = new Value.Range(1, 1, m).numbers(algebra);
    Matrix swaps =
        algebra.map(
            CMPEQ, block(algebra, all, 0, n, m, 1), algebra.floats(algebra.transpose(rows)));
    return new Pivoted(
        algebra.map(ADD, multiples, algebra.diagonal(multiples.shape(), algebra.real(1))),
        Rearrangements.band(algebra, block(algebra, all, 0, 0, k, n), 0, -1),
        Products.product(algebra, List.of(swaps, rows)),
        algebra.floats(swaps));
  }

  /** Least squares by QR, for a matrix of full rank. If it is wide, the shortest solution. */
  public static Matrix fit(Algebra algebra, Matrix a, Matrix sides) {
    if (a.shape().rows() >= a.shape().cols()) {
      return by(algebra, Fit.RECIPE, a, sides);
    }
    Factors flipped = qr(algebra, algebra.transpose(a));
    Matrix weights = Factorizations.solve(algebra, flipped.second, Op.Method.LU, true, sides);
    return Products.product(algebra, List.of(flipped.first, weights));
  }

  /** The shortest least-squares solution, at any rank. */
  public static Matrix shortestFit(Algebra algebra, Matrix a, Matrix sides) {
    // Reflecting a long column leaves more rounding in it than a short one.
    double noise = Math.max(a.shape().rows(), a.shape().cols()) * ScalarMath.epsilon(algebra);
    return by(algebra, ShortestFit.RECIPE, a, sides, algebra.real(0), algebra.real(noise));
  }

  public static Matrix pseudoinverse(Algebra algebra, Matrix a, Cutoff cutoff) {
    int m = a.shape().rows();
    Matrix identity = algebra.diagonal(algebra.shape(m, m), algebra.real(1));
    return by(algebra, ShortestFit.RECIPE, a, identity, cutoff.absolute, cutoff.relative);
  }

  public static Matrix rank(Algebra algebra, Matrix a, Cutoff cutoff) {
    Matrix values = svd(algebra, a).values;
    Matrix least =
        algebra.map(MAX, cutoff.absolute, algebra.map(MUL, cutoff.relative, values.entry(0)));
    return Reductions.sum(algebra, algebra.map(CMPLT, least, values));
  }

  /** The operator norm, for a {@code p} of 1, 2 or infinity. */
  public static Matrix operatorNorm(Algebra algebra, Matrix a, double p) {
    if (p == 2) {
      return svd(algebra, a).values.entry(0);
    } else if (p != 1 && p != Double.POSITIVE_INFINITY) {
      throw algebra.error("the p of an operator norm is 1, 2 or Inf");
    }
    Matrix sums =
        Reductions.along(
            algebra, algebra.map(ABS, a), p == 1, line -> Reductions.sum(algebra, line));
    return Reductions.fold(algebra, MAX, sums, null);
  }

  /** The condition number, which is infinite for a singular matrix. */
  public static Matrix condition(Algebra algebra, Matrix a, double p) {
    Matrix norm = operatorNorm(algebra, a, p);
    Matrix infinity = algebra.real(Double.POSITIVE_INFINITY);
    if (p == 2) {
      Matrix values = svd(algebra, a).values;
      Matrix ratio = algebra.map(FDIV, norm, values.entry(values.size() - 1));
      return algebra.map(WHERE, algebra.map(CMPEQ, norm, algebra.real(0)), infinity, ratio);
    }
    Matrix ofInverse = operatorNorm(algebra, Factorizations.inverse(algebra, a, Op.Method.LU), p);
    Matrix product = algebra.map(MUL, norm, ofInverse);
    // A zero pivot leaves NaN in the inverse; only NaN in the matrix itself is passed on.
    return algebra.map(
        WHERE, algebra.map(CMPEQ, product, product), product, algebra.map(ADD, norm, infinity));
  }

  static Matrix by(Algebra algebra, Recipe recipe, Matrix... operands) {
    return algebra.node(new Op.ByRecipe(recipe), operands);
  }

  private static Matrix block(Algebra algebra, Matrix all, int top, int left, int rows, int cols) {
    Shape shape = new Shape(rows, cols);
    return algebra.pick(
        shape, all, at -> all.shape().entry(top + shape.row(at), left + shape.col(at)));
  }
}
