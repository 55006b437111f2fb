package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.SQRT;

import dev.loopless.front.math.Decompositions;
import dev.loopless.front.math.Factorizations;
import dev.loopless.front.math.Formula;
import dev.loopless.front.math.MatrixFunctions;
import dev.loopless.front.math.Products;
import dev.loopless.front.math.Rearrangements;
import dev.loopless.front.math.Reductions;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.Joining;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Functions of whole matrices, and matrix equations. */
final class MatrixRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          row(
              "inv(A)",
              "The inverse. That of a singular matrix is NaN or infinite.",
              call ->
                  call.floats(
                      call.square(0).size() == 0
                          ? call.square(0)
                          : Factorizations.inverse(call.algebra(), call.square(0), Op.Method.LU))),
          row(
              "det(A)",
              "The determinant.",
              call ->
                  call.floats(
                      call.square(0).size() == 0
                          ? call.algebra().real(1)
                          : Factorizations.determinant(
                              call.algebra(), call.square(0), Op.Method.LU))),
          row(
              "trace(A)",
              "The sum of the diagonal.",
              call ->
                  call.floats(
                      Reductions.sum(
                          call.algebra(),
                          Rearrangements.diagonalOf(call.algebra(), call.square(0), 0)))),
          row(
              "kron(A, B)",
              "The Kronecker product.",
              call -> {
                List<Matrix> factors =
                    Multiplying.keepingNaN(call.algebra(), List.of(call.matrix(0), call.matrix(1)));
                return call.floats(Products.kron(call.algebra(), factors.get(0), factors.get(1)));
              }),
          row(
              "pagemtimes(A, B)",
              "The product of each page of `A` with that of `B`.",
              MatrixRows::pageProducts),
          row(
              "pagetranspose(A)",
              "Each page transposed.",
              call -> {
                Dims dims = call.get(0).dims();
                Shape flipped = new Shape(dims.rows(), dims.cols()).transposed();
                return call.grid(0)
                    .rearranged(
                        call.in(),
                        dims.with(0, dims.cols()).with(1, dims.rows()),
                        at -> at - at % flipped.size() + flipped.mirror(at % flipped.size()));
              }),
          row(
              "linsolve(A, B, options?)",
              "`A \\ B`, of the triangle or transpose that the options name.",
              Dividing::withOptions),
          row(
              "lscov(A, B, w?)",
              "Least squares, with a weight for each row.",
              MatrixRows::weightedFit),
          row(
              "lsqminnorm(A, B)",
              "`pinv(A) * B`.",
              call -> call.builtin("mtimes", call.builtin("pinv", call.get(0)), call.get(1))),
          row(
              "pinv(A, tolerance?)",
              "The pseudoinverse.",
              call ->
                  call.floats(
                      call.matrix(0).size() == 0
                          ? call.algebra().transpose(call.matrix(0))
                          : Decompositions.pseudoinverse(
                              call.algebra(), call.matrix(0), cutoff(call)))),
          row(
              "rank(A, tolerance?)",
              "How many singular values exceed a tolerance.",
              call -> Numbers.of(call.algebra(), rank(call))),
          row(
              "cond(A, p?)",
              "The condition number, for a `p` of 1, 2 or `Inf`.",
              call -> {
                double p = call.has(1) ? call.scalar(1) : 2;
                return call.floats(
                    Decompositions.condition(
                        call.algebra(), p == 2 ? call.matrix(0) : call.square(0), p));
              }),
          row(
              "rcond(A)",
              "`1 / cond(A, 1)`, which MATLAB only estimates.",
              call ->
                  call.floats(
                      call.formula(Decompositions.condition(call.algebra(), call.square(0), 1))
                          .inverse()
                          .matrix())),
          row(
              "expm(A)",
              "The matrix exponential.",
              call -> call.floats(MatrixFunctions.exponential(call.algebra(), call.square(0)))),
          row(
              "sqrtm(A)",
              "The root of a matrix that is symmetric as for `eig`; NaN unless it is semidefinite.",
              call ->
                  call.floats(
                      MatrixFunctions.squareRoot(call.algebra(), FactorRows.symmetric(call, 0)))),
          row(
              "logm(A)",
              "The principal logarithm. It is NaN if an eigenvalue is negative or 0.",
              call ->
                  call.floats(
                      Decompositions.isSymmetric(call.algebra(), call.square(0))
                          ? MatrixFunctions.logarithm(call.algebra(), call.square(0))
                          : MatrixFunctions.principalLogarithm(call.algebra(), call.square(0)))),
          row(
              "issymmetric(A)",
              "Whether `A` equals its transpose.",
              call -> isSame(call, a -> call.algebra().transpose(a))),
          row(
              "istriu(A)",
              "Whether all below the diagonal is zero.",
              call -> isZeroOutside(call, Structure.UPPER_TRIANGULAR)),
          row(
              "istril(A)",
              "Whether all above it is.",
              call -> isZeroOutside(call, Structure.LOWER_TRIANGULAR)),
          row("isdiag(A)", "Whether both hold.", call -> isZeroOutside(call, Structure.DIAGONAL)),
          row(
              "dlyap(A, Q)",
              "The `X` with `X == A * X * A' + Q`. It is NaN unless `A` is stable.",
              call ->
                  call.floats(
                      MatrixFunctions.lyapunov(call.algebra(), call.square(0), call.square(1)))),
          row(
              "dare(A, B, Q, R)",
              "The stabilizing solution of the discrete Riccati equation, or NaN.",
              MatrixRows::riccati),
          new MatlabBuiltin(
              "[X, K] = idare(A, B, Q, R)",
              "That solution, and its gain.",
              call -> List.of(riccati(call), gain(call))),
          new MatlabBuiltin(
              "[K, X] = dlqr(A, B, Q, R)",
              "The same in the other order.",
              call -> List.of(gain(call), riccati(call))),
          row(
              "ctrb(A, B)",
              "`[B, A*B, A^2*B, …]`.",
              call -> powers(call, 1, block -> call.builtin("mtimes", call.get(0), block))),
          row(
              "obsv(A, C)",
              "`[C; C*A; C*A^2; …]`.",
              call -> powers(call, 0, block -> call.builtin("mtimes", block, call.get(0)))));

  private MatrixRows() {}

  private static Decompositions.Cutoff cutoff(BuiltinCall call) {
    Algebra algebra = call.algebra();
    Shape shape = call.matrix(0).shape();
    double epsilon =
        call.floatClass() == NumberClass.SINGLE ? Math.ulp(1f) : ScalarMath.epsilon(algebra);
    return call.has(1)
        ? new Decompositions.Cutoff(call.one(1).matrix(), algebra.real(0))
        : new Decompositions.Cutoff(
            algebra.real(0), algebra.real(Math.max(shape.rows(), shape.cols()) * epsilon));
  }

  static Matrix rank(BuiltinCall call) {
    return call.matrix(0).size() == 0
        ? Matrix.integer(0)
        : Decompositions.rank(call.algebra(), call.matrix(0), cutoff(call));
  }

  private static Numbers isSame(BuiltinCall call, UnaryOperator<Matrix> change) {
    Formula a = call.formula(call.numbers(0).data());
    return !call.get(0).dims().isMatrix() || !a.matrix().shape().isSquare()
        ? Numbers.truth(false)
        : Numbers.of(a.is(a.of(change.apply(a.matrix()))).all().matrix(), NumberClass.LOGICAL);
  }

  private static Numbers isZeroOutside(BuiltinCall call, Structure structure) {
    Matrix a = call.matrix(0);
    Matrix outside =
        call.algebra()
            .pick(
                a.shape(),
                a,
                at -> structure.isZero(a.shape().row(at), a.shape().col(at)) ? at : -1);
    return Numbers.of(call.formula(outside).is(0).all().matrix(), NumberClass.LOGICAL);
  }

  private static Datum pageProducts(BuiltinCall call) {
    MatlabContext in = call.in();
    List<Dims> stacks =
        call.arguments().stream().map(each -> each.dims().with(0, 1).with(1, 1)).toList();
    Dims stack = Pointwise.meet(in, stacks.get(0), stacks.get(1));
    if (stack.isEmpty()) {
      throw call.algebra().error("pagemtimes of no pages is not supported");
    }
    List<Datum> pages =
        IntStream.range(0, stack.count())
            .mapToObj(
                page ->
                    call.builtin(
                        "mtimes",
                        IntStream.range(0, 2)
                            .mapToObj(
                                side -> {
                                  Dims dims =
                                      Dims.of(
                                          call.get(side).dims().rows(),
                                          call.get(side).dims().cols());
                                  return call.numbers(side)
                                      .rearranged(
                                          in,
                                          dims,
                                          at ->
                                              at
                                                  + dims.count()
                                                      * Pointwise.source(
                                                          stacks.get(side), stack, page));
                                })
                            .toArray(Datum[]::new)))
            .toList();
    return ((Grid) Joining.along(in, 2, pages))
        .reshaped(
            in, stack.with(0, pages.get(0).dims().rows()).with(1, pages.get(0).dims().cols()));
  }

  private static Datum weightedFit(BuiltinCall call) {
    if (call.has(2)
        && (!call.get(2).dims().isVector()
            || call.get(2).dims().count() != call.get(0).dims().rows())) {
      throw call.unknownOption(2);
    }
    Datum roots = call.has(2) ? call.floats(call.column(2).apply(SQRT).matrix()) : call.number(1);
    return call.builtin(
        "mldivide",
        call.builtin("times", roots, call.get(0)),
        call.builtin("times", roots, call.get(1)));
  }

  private static Numbers riccati(BuiltinCall call) {
    return call.floats(
        MatrixFunctions.riccati(
            call.algebra(), call.square(0), call.matrix(1), call.square(2), call.square(3)));
  }

  private static Datum gain(BuiltinCall call) {
    Datum weighed = call.builtin("mtimes", call.builtin("transpose", call.get(1)), riccati(call));
    return call.builtin(
        "mldivide",
        call.builtin("plus", call.get(3), call.builtin("mtimes", weighed, call.get(1))),
        call.builtin("mtimes", weighed, call.get(0)));
  }

  private static Datum powers(BuiltinCall call, int axis, UnaryOperator<Datum> next) {
    return Joining.along(
        call.in(),
        axis,
        Stream.iterate(call.get(1), next).limit(call.square(0).shape().rows()).toList());
  }
}
