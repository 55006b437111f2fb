package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.FDIV;

import dev.loopless.front.math.Factorizations;
import dev.loopless.front.math.Products;
import dev.loopless.front.math.Rearrangements;
import dev.loopless.front.math.Reductions;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.front.value.View;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Decomposition;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.stream.IntStream;

/** The functions of Julia's LinearAlgebra. */
final class LinearAlgebraRows {
  private LinearAlgebraRows() {}

  static List<Builtin> rows() {
    Builtin transpose =
        Builtin.of(
            "transpose(A)", "Rows as columns. Also written `A'`.", LinearAlgebraRows::transpose);
    Builtin dot =
        Builtin.of(
            "dot(x, [A,] y)",
            "The sum of the products of entries, or `x' * A * y`.",
            LinearAlgebraRows::dot);
    Builtin cross =
        Builtin.of(
            "cross(a, b)",
            "The cross product of two vectors of 3 entries.",
            call -> Products.cross(call.algebra(), call.matrix(0), call.matrix(1)));
    return List.of(
        transpose,
        transpose.alias("adjoint"),
        dot,
        dot.alias("⋅"),
        cross,
        cross.alias("×"),
        Builtin.of(
            "tr(A)",
            "The sum of the diagonal of a square matrix.",
            call ->
                Reductions.sum(
                    call.algebra(), Rearrangements.diagonalOf(call.algebra(), call.square(0), 0))),
        Builtin.of(
            "det(A)",
            "The determinant of a matrix, as accurate as by pivoted LU, or of a factorization.",
            call -> Divisions.determinant(call.algebra(), call.get(0))),
        Builtin.of(
            "logdet(A)",
            "The logarithm of the determinant, without overflow on the way.",
            call -> Divisions.logDeterminant(call.algebra(), call.get(0))),
        Builtin.of(
            "logabsdet(A)",
            "The logarithm of the determinant's size, and its sign.",
            LinearAlgebraRows::logAbsDet),
        Builtin.of(
            "hermitianpart(A)",
            "`(A + A') / 2`, as a symmetric matrix.",
            call ->
                call.call(
                    "Hermitian",
                    call.call(
                        "/",
                        call.call("+", call.square(0), call.call("transpose", call.get(0))),
                        Matrix.integer(2)))),
        Builtin.of(
            "inv(A)",
            "The inverse of a scalar, a square matrix or a factorization.",
            call ->
                call.get(0) instanceof Scaling scaling
                    ? new Scaling(Divisions.inverse(call.algebra(), scaling.factor()))
                    : Divisions.inverse(call.algebra(), call.get(0))),
        Builtin.of(
            "cholesky(A; check)",
            "The factorization, with the fields `L` and `U`. Unless `A` is symmetric up to rounding and every pivot is positive, its results are NaN.",
            call -> new Cholesky(Factorizations.checkedSymmetric(call.algebra(), call.square(0)))),
        Builtin.of(
            "issuccess(C)",
            "Whether the matrix of a Cholesky factorization is symmetric and positive definite, or no pivot of an LU factorization is 0.",
            LinearAlgebraRows::isSuccess),
        Builtin.of(
            "norm(x[, p])",
            "The `p`-norm of all entries, Euclidean by default. Its slope at 0 is 0.",
            LinearAlgebraRows::norm),
        Builtin.of(
            "normalize(x[, p])",
            "`x / norm(x, p)`.",
            call -> call.algebra().map(FDIV, call.matrix(0), norm(call))),
        Builtin.of(
            "kron(A, B, more...)",
            "The Kronecker product.",
            call ->
                IntStream.range(0, call.count())
                    .mapToObj(call::matrix)
                    .reduce((a, b) -> Products.kron(call.algebra(), a, b))
                    .orElseThrow()));
  }

  private static Value transpose(Invocation call) {
    if (call.get(0) instanceof Scaling) {
      return call.get(0);
    }
    Matrix matrix = call.matrix(0);
    if (matrix.aliasing().sort() == Aliasing.Sort.MUTABLE_STATIC && matrix.shape().cols() > 1) {
      // StaticArrays transposes a matrix at once.
      return call.algebra().transpose(matrix).newArray();
    }
    Structure wrapper =
        switch (matrix.aliasing().wrapper()) {
          case LOWER_TRIANGULAR -> Structure.UPPER_TRIANGULAR;
          case UPPER_TRIANGULAR -> Structure.LOWER_TRIANGULAR;
          default -> matrix.aliasing().wrapper();
        };
    return View.of(call.algebra(), matrix, wrapper, Algebra::transpose);
  }

  /**
   * Of a matrix and the one with its first row negated, just one has a logarithm of its
   * determinant.
   */
  private static Value logAbsDet(Invocation call) {
    Algebra algebra = call.algebra();
    Value plain = call.call("logdet", call.get(0));
    if (!(call.get(0) instanceof Matrix a)) {
      return Items.tuple(List.of(plain, algebra.real(1)));
    }
    Matrix signs =
        algebra.table(
            new Shape(a.shape().rows(), 1),
            algebra.floatType(),
            at -> algebra.real(at == 0 ? -1 : 1).cell(0));
    Value isNegative = call.call("isnan", plain);
    Value size =
        call.call(
            "ifelse", isNegative, call.call("logdet", algebra.map(ScalarOp.MUL, signs, a)), plain);
    Value sign = call.call("ifelse", isNegative, algebra.real(-1), algebra.real(1));
    Value otherwise =
        call.call("ifelse", call.call("isnan", size), algebra.real(Double.NaN), algebra.real(0));
    return Items.tuple(
        List.of(
            size,
            call.call(
                "ifelse",
                call.call(">", size, algebra.real(Double.NEGATIVE_INFINITY)),
                sign,
                otherwise)));
  }

  /** A tuple or generator of numbers counts as a vector here. */
  private static Matrix numbers(Invocation call, int index) {
    Value value = call.get(index);
    return Conversions.matrix(
        call.algebra(),
        value.isList() ? value : Conversions.collected(call.algebra(), value),
        call.name());
  }

  private static Value dot(Invocation call) {
    if (call.count() == 2) {
      return Products.dot(call.algebra(), numbers(call, 0), numbers(call, 1));
    }
    Value product =
        call.call("*", call.algebra().transpose(call.matrix(0)), call.get(1), call.get(2));
    if (!(product instanceof Matrix scalar && scalar.isScalar())) {
      throw call.algebra().error("dot(x, A, y) needs vectors on both sides");
    }
    return product;
  }

  private static Value isSuccess(Invocation call) {
    if (call.get(0) instanceof Decomposition lu && lu.kind() == Decomposition.Kind.LU) {
      Algebra algebra = call.algebra();
      Matrix upper = Conversions.matrix(algebra, lu.field(algebra, "U"), call.name());
      Matrix sizes = algebra.map(ABS, Rearrangements.diagonalOf(algebra, upper, 0));
      return Reductions.fold(algebra, AND, algebra.map(CMPLT, algebra.real(0), sizes), null);
    }
    if (!(call.get(0) instanceof Cholesky cholesky)) {
      throw call.algebra()
          .error(
              "issuccess needs the result of cholesky or lu, but this is "
                  + call.get(0).describe());
    }
    return call.algebra().node(new Op.PositiveDefinite(), cholesky.symmetric());
  }

  private static Matrix norm(Invocation call) {
    Algebra algebra = call.algebra();
    Matrix x = algebra.floats(numbers(call, 0));
    String role = "the p of a norm";
    double p =
        call.count() == 1 ? 2 : Conversions.knownScalar(algebra, call.get(1), role).number(0);
    return Reductions.norm(algebra, x, p);
  }
}
