package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.HYPOT;
import static dev.loopless.scalar.ScalarOp.SQRT;

import dev.loopless.front.math.ColumnPivots;
import dev.loopless.front.math.Decompositions;
import dev.loopless.front.math.Factorizations;
import dev.loopless.front.math.Formula;
import dev.loopless.front.math.Products;
import dev.loopless.front.math.Rearrangements;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Alternatives;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Factorizations. */
final class FactorRows {
  /** How many roundings may part the triangles of a matrix that counts as symmetric. */
  private static final int ROUNDINGS = 1000;

  static final List<MatlabBuiltin> ROWS =
      List.of(
          new MatlabBuiltin(
              "[R, p] = chol(A, triangle?)",
              "The upper Cholesky factor of the upper triangle, or both `'lower'`. Unless `p` is asked for, a pivot that is not positive is an error.",
              FactorRows::cholesky),
          row(
              "cholupdate(R, x, sign?)",
              "The upper Cholesky factor of `R' * R + x * x'`, or with `'-'` of their difference.",
              FactorRows::updated),
          new MatlabBuiltin(
              "[L, U, P] = lu(A, form?)",
              "LU with partial pivoting. `P` is a `'matrix'` or a `'vector'`.",
              FactorRows::lu),
          new MatlabBuiltin(
              "[Q, R, P] = qr(A, options...)",
              "QR with LAPACK's signs: full, or with `0` or `'econ'` thin. `P` pivots the columns of a matrix that is not wide. The further columns of a full `Q` have no slope.",
              FactorRows::qr),
          new MatlabBuiltin(
              "[U, S, V] = svd(A, thin?)",
              "The singular values, or the decomposition: full, `'econ'` or `0`. The signs of the vectors may differ from LAPACK's.",
              FactorRows::svd),
          new MatlabBuiltin(
              "[V, D] = eig(A, B?, form?)",
              "The rising eigenvalues of a symmetric matrix, also against a definite `B`. The call fails unless they are symmetric up to rounding. The signs of the vectors may differ from LAPACK's.",
              FactorRows::eigen),
          new MatlabBuiltin(
              "[G, y] = planerot(x)",
              "The Givens rotation that zeroes the second entry of a column of two.",
              FactorRows::givens),
          row(
              "null(A)",
              "An orthonormal basis of the null space, which may differ from MATLAB's.",
              call ->
                  byRank(
                      call,
                      completed(call, Decompositions.svd(call.algebra(), call.matrix(0)).right()),
                      true)),
          row(
              "orth(A)",
              "One of the range, likewise.",
              call ->
                  byRank(call, Decompositions.svd(call.algebra(), call.matrix(0)).left(), false)));

  private FactorRows() {}

  private static Matrix corner(BuiltinCall call, Matrix a, int rows, int cols) {
    Shape shape = call.algebra().shape(rows, cols);
    return shape.equals(a.shape())
        ? a
        : call.algebra()
            .pick(
                shape,
                a,
                at ->
                    shape.row(at) < a.shape().rows() && shape.col(at) < a.shape().cols()
                        ? a.shape().entry(shape.row(at), shape.col(at))
                        : -1);
  }

  /** A value for each count up to {@code most}, as compile time or run time decides. */
  private static Datum byCount(
      BuiltinCall call, Formula count, int most, IntFunction<Datum> value) {
    Values known = call.algebra().known(count.matrix());
    if (known != null) {
      return value.apply((int) known.number(0));
    } else if (most >= Alternatives.MOST) {
      throw call.in()
          .refusal(
              "run time decides the size of this "
                  + call.name()
                  + ", which is supported below "
                  + Alternatives.MOST,
              List.of(count.matrix()));
    }
    return Alternatives.of(
        IntStream.rangeClosed(0, most)
            .mapToObj(
                n -> new Alternatives.Case(count.is(most - n).matrix(), value.apply(most - n)))
            .toList());
  }

  private static List<Datum> cholesky(BuiltinCall call) {
    Algebra algebra = call.algebra();
    boolean isLower = OptionWords.of(call, 1, 1, "upper", "lower").has("lower");
    Matrix a = Rearrangements.symmetric(algebra, call.square(0), !isLower);
    int n = a.shape().rows();
    IntFunction<Formula> isDefinite =
        k ->
            call.formula(
                k == 0
                    ? Matrix.bool(true)
                    : algebra.node(new Op.PositiveDefinite(), corner(call, a, k, k)));
    IntFunction<Datum> factor =
        k -> {
          Matrix lower =
              k == 0
                  ? corner(call, a, 0, 0)
                  : algebra.node(new Op.CholeskyFactor(), corner(call, a, k, k));
          return call.floats(isLower ? lower : algebra.transpose(lower));
        };
    if (call.outputs() < 2) {
      call.in()
          .raiseIf(
              isDefinite.apply(n).not().matrix(),
              "MATLAB:posdef",
              "chol needs a positive definite matrix");
      return List.of(factor.apply(n));
    }
    // MATLAB gives the factor of the greatest leading block that has one.
    Formula good = call.formula(a).column(n, k -> isDefinite.apply(k + 1)).sum();
    return List.of(
        byCount(call, good, n, factor),
        Numbers.of(algebra, good.is(n).choose(good.of(0), good.plus(1).floats()).matrix()));
  }

  /** Rotates each row against what is left of the vector. */
  private static Numbers updated(BuiltinCall call) {
    boolean isTakenAway = OptionWords.of(call, 2, 2, "+", "-").has("-");
    Matrix factor = call.square(0);
    Formula rest = call.vector(1);
    int n = rest.size();
    if (n != factor.shape().rows() || n == 0) {
      throw call.in().error("cholupdate needs an element for each row of its factor");
    }
    List<Formula> rows = new ArrayList<>();
    for (Formula whole : new Lines(call, call.floats(factor), List.of(1)).each()) {
      Formula row = whole.slice(rows.size(), rest.size());
      Formula pivot = row.entry(0);
      Formula x = rest.entry(0);
      Formula length =
          isTakenAway ? pivot.minus(x).times(pivot.plus(x)).apply(SQRT) : pivot.apply(HYPOT, x);
      if (isTakenAway) {
        call.in()
            .raiseIf(
                length.above(0).not().matrix(),
                "MATLAB:cholupdate:downdatedMatrixNotPosDef",
                "cholupdate leaves a matrix that is not positive definite");
      }
      Formula cosine = length.is(0).choose(x.of(1), pivot.over(length));
      Formula sine = length.is(0).choose(x.of(0), x.over(length));
      rows.add(row.times(cosine).plus(rest.times(isTakenAway ? sine.negated() : sine)));
      rest = rest.times(cosine).minus(row.times(sine)).slice(1, rest.size() - 1);
    }
    return call.floats(
        call.algebra()
            .table(
                factor.shape(),
                factor.dtype(),
                at ->
                    at % n > at / n
                        ? Cell.Structural.ZERO
                        : rows.get(at % n).matrix().cell(at / n - at % n)));
  }

  private static List<Numbers> givens(BuiltinCall call) {
    if (!call.dims(0).equals(Dims.of(2, 1))) {
      throw call.in().error("planerot needs a column of two");
    }
    Formula x = call.column(0);
    Formula isDone = x.entry(1).is(0);
    Formula length = x.of(((Numbers) call.builtin("norm", call.get(0))).data());
    Formula cos = isDone.choose(x.of(1), x.entry(0).over(length));
    Formula sin = isDone.choose(x.of(0), x.entry(1).over(length));
    return List.of(
        call.floats(x.column(4, List.of(cos, sin.negated(), sin, cos)::get).matrix())
            .reshaped(call.in(), Dims.of(2, 2)),
        call.floats(
            x.column(2, List.of(isDone.choose(x.entry(0), length), x.of(0))::get).matrix()));
  }

  private static List<Numbers> lu(BuiltinCall call) {
    Algebra algebra = call.algebra();
    boolean asVector = OptionWords.of(call, 1, 1, "matrix", "vector").has("vector");
    Decompositions.Pivoted found = Decompositions.lu(algebra, call.matrix(0));
    Shape shape = call.matrix(0).shape();
    Matrix first =
        switch (call.outputs()) {
          case 3 -> found.lower();
          case 2 ->
              Products.product(algebra, List.of(algebra.transpose(found.swaps()), found.lower()));
          default ->
              algebra.map(
                  ADD,
                  corner(
                      call,
                      Rearrangements.band(algebra, found.lower(), -1, 1),
                      shape.rows(),
                      shape.cols()),
                  corner(call, found.upper(), shape.rows(), shape.cols()));
        };
    return List.of(
        call.floats(first),
        call.floats(found.upper()),
        Numbers.of(algebra, asVector ? algebra.transpose(found.order()) : found.swaps()));
  }

  /** Whether the second argument is the 0 that asks for a thin factorization. */
  private static boolean hasZero(BuiltinCall call) {
    if (call.count() > 1 && (!call.get(1).dims().isScalar() || call.scalar(1) != 0)) {
      throw call.unknownOption(1);
    }
    return call.count() > 1;
  }

  /** The columns that reflections add to some in order to make a square. */
  private static Matrix complement(BuiltinCall call, Matrix columns) {
    int m = columns.shape().rows();
    return columnsFrom(
        call,
        Decompositions.qr(call.algebra(), corner(call, columns, m, m)).first(),
        columns.shape().cols());
  }

  private static Matrix columnsFrom(BuiltinCall call, Matrix a, int first) {
    int rows = a.shape().rows();
    return call.algebra()
        .pick(new Shape(rows, a.shape().cols() - first), a, at -> at + first * rows);
  }

  private static Matrix completed(BuiltinCall call, Matrix basis) {
    return completed(call, basis, basis);
  }

  private static Matrix completed(BuiltinCall call, Matrix basis, Matrix spanning) {
    return basis.shape().isSquare()
        ? basis
        : Concatenation.join(
            call.algebra(),
            List.of(List.of(basis, complement(call, spanning))),
            basis.shape().rows());
  }

  private static List<Numbers> qr(BuiltinCall call) {
    Algebra algebra = call.algebra();
    OptionWords options = OptionWords.of(call, 1, 2, "econ", "matrix", "vector");
    boolean hasZero = hasZero(options.call());
    boolean isThin = hasZero || options.has("econ");
    Matrix a = call.matrix(0);
    int n = a.shape().cols();
    List<Numbers> pivots = new ArrayList<>();
    if (call.outputs() == 3) {
      if (a.shape().rows() < n) {
        throw algebra.error("qr with pivoting is not supported for a wide matrix");
      }
      Matrix picks = ColumnPivots.of(algebra, a, n);
      a = Products.product(algebra, List.of(a, picks));
      pivots.add(
          Numbers.of(
              algebra,
              hasZero || options.has("vector")
                  ? Products.product(
                      algebra,
                      List.of(Numbers.of(algebra, Dims.of(1, n), at -> at + 1).data(), picks))
                  : picks));
    }
    Decompositions.Factors found = Decompositions.qr(algebra, a);
    Numbers r =
        call.floats(isThin ? found.second() : corner(call, found.second(), a.shape().rows(), n));
    return call.outputs() < 2
        ? List.of(r)
        : Stream.concat(
                Stream.of(
                    call.floats(isThin ? found.first() : completed(call, found.first(), a)), r),
                pivots.stream())
            .toList();
  }

  private static List<Numbers> svd(BuiltinCall call) {
    OptionWords options = OptionWords.of(call, 1, 2, "econ");
    Matrix a = call.matrix(0);
    boolean isThin =
        (hasZero(options.call()) && a.shape().rows() > a.shape().cols()) || options.has("econ");
    Decompositions.Singular found = Decompositions.svd(call.algebra(), a);
    if (call.outputs() < 2) {
      return List.of(call.floats(found.values()));
    }
    Matrix values = Rearrangements.onDiagonal(call.algebra(), found.values());
    return (isThin
            ? Stream.of(found.left(), values, found.right())
            : Stream.of(
                completed(call, found.left()),
                corner(call, values, a.shape().rows(), a.shape().cols()),
                completed(call, found.right())))
        .map(call::floats)
        .toList();
  }

  private static Datum byRank(BuiltinCall call, Matrix basis, boolean isPastRank) {
    Shape shape = call.matrix(0).shape();
    return byCount(
        call,
        call.formula(MatrixRows.rank(call)),
        Math.min(shape.rows(), shape.cols()),
        rank ->
            call.floats(
                isPastRank
                    ? columnsFrom(call, basis, rank)
                    : corner(call, basis, shape.rows(), rank)));
  }

  /**
   * An argument that must be symmetric. Unless that is proved, it is checked, and may be off by
   * rounding.
   */
  static Matrix symmetric(BuiltinCall call, int index) {
    Algebra algebra = call.algebra();
    Formula a = call.formula(call.square(index));
    if (!Decompositions.isSymmetric(algebra, a.matrix())) {
      Formula gap = a.minus(a.of(algebra.transpose(a.matrix()))).abs().sum();
      algebra.failIf(
          a.abs().sum().times(ROUNDINGS * ScalarMath.epsilon(algebra)).below(gap).matrix(),
          call.name() + " is not supported for a matrix that is not symmetric");
    }
    return a.matrix();
  }

  private static List<Numbers> eigen(BuiltinCall given) {
    OptionWords options = OptionWords.of(given, 1, 2, "matrix", "vector");
    BuiltinCall call = options.call();
    Algebra algebra = call.algebra();
    Matrix a = symmetric(call, 0);
    UnaryOperator<Matrix> restored = vectors -> vectors;
    if (call.count() == 2) {
      Matrix b = Rearrangements.symmetric(algebra, symmetric(call, 1), true);
      if (!b.shape().equals(a.shape())) {
        throw call.in().error("the matrices of eig must have one size");
      }
      algebra.failIf(
          call.formula(algebra.node(new Op.PositiveDefinite(), b)).not().matrix(),
          "eig is not supported with a second matrix that is not positive definite");
      Matrix lower = algebra.node(new Op.CholeskyFactor(), b);
      a =
          Factorizations.solve(
              algebra,
              lower,
              Op.Method.LU,
              false,
              algebra.transpose(Factorizations.solve(algebra, lower, Op.Method.LU, false, a)));
      restored = vectors -> Factorizations.solve(algebra, lower, Op.Method.LU, true, vectors);
    }
    Decompositions.Eigenpairs found = Decompositions.eigen(algebra, a);
    Numbers values =
        call.floats(
            options.has("matrix") || (call.outputs() > 1 && !options.has("vector"))
                ? Rearrangements.onDiagonal(algebra, found.values())
                : found.values());
    return call.outputs() < 2
        ? List.of(values)
        : List.of(call.floats(restored.apply(found.vectors())), values);
  }
}
