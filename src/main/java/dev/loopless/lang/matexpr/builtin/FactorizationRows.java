package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.CMPLT;

import dev.loopless.front.math.Decompositions;
import dev.loopless.front.math.MatrixFunctions;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.front.value.View;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Decomposition.Kind;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;

/** Factorizations, what is read off them, and matrix equations. */
final class FactorizationRows {
  private FactorizationRows() {}

  static List<Builtin> rows() {
    return List.of(
        Builtin.of(
            "eigen(A)",
            "The fields `values`, ascending, and `vectors` of a symmetric matrix.",
            call -> Kind.EIGEN.of(floats(call, 0), eigen(call).values(), eigen(call).vectors())),
        Builtin.of(
            "eigvals(A)",
            "The eigenvalues of a symmetric matrix, ascending.",
            call -> eigen(call).values().newArray()),
        Builtin.of(
            "eigvecs(A)",
            "The eigenvectors of a symmetric matrix, as columns.",
            call -> eigen(call).vectors().newArray()),
        Builtin.of(
            "eigmin(A)",
            "The least eigenvalue of a symmetric matrix.",
            call -> eigen(call).values().entry(0)),
        Builtin.of(
            "eigmax(A)",
            "The greatest eigenvalue of a symmetric matrix.",
            call -> eigen(call).values().entry(call.square(0).shape().rows() - 1)),
        Builtin.of(
            "svd(A; full)",
            "The thin singular value decomposition: the fields `U`, `S`, descending, `V` and `Vt`.",
            FactorizationRows::svd),
        Builtin.of(
            "svdvals(A)",
            "The singular values, descending.",
            call -> Decompositions.svd(call.algebra(), floats(call, 0)).values().newArray()),
        Builtin.of(
            "polar(A)",
            "The fields of `A == U * H`: `U` has orthonormal columns or rows, and `H` is symmetric and positive semidefinite.",
            call -> factors(call, Kind.POLAR, Decompositions::polar)),
        Builtin.of(
            "qr(A)",
            "The fields `Q`, which is thin as in StaticArrays, and `R`. `qr(A) \\ b` fits a matrix of full rank.",
            call -> factors(call, Kind.QR, Decompositions::qr)),
        Builtin.of(
            "lu(A; check)",
            "The fields `L`, `U`, `p` and `P`, with `L * U == P * A == A[p, :]`.",
            FactorizationRows::lu),
        Builtin.of(
            "pinv(A; atol, rtol)",
            "The pseudoinverse, without the singular values that `rank` does not count.",
            call -> Decompositions.pseudoinverse(call.algebra(), floats(call, 0), cutoff(call))),
        Builtin.of(
            "rank(A; atol, rtol)",
            "How many singular values exceed both `atol` and `rtol` times the greatest. `rtol` is `minimum(size(A)) * eps()` unless `atol` is positive.",
            call -> Decompositions.rank(call.algebra(), floats(call, 0), cutoff(call))),
        Builtin.of(
            "opnorm(A[, p])",
            "The operator norm, for a `p` of 1, 2 or `Inf`. By default it is the greatest singular value.",
            call -> Decompositions.operatorNorm(call.algebra(), floats(call, 0), p(call))),
        Builtin.of(
            "cond(A[, p])",
            "The condition number in `opnorm`'s norm; `Inf` for a singular matrix.",
            call ->
                Decompositions.condition(
                    call.algebra(), p(call) == 2 ? floats(call, 0) : square(call), p(call))),
        Builtin.of(
            "lyapd(A, Q)",
            "The `X` with `X == A * X * A' + Q`. It is NaN unless `A` is stable.",
            call -> MatrixFunctions.lyapunov(call.algebra(), square(call), weight(call, 1, 0))),
        Builtin.of(
            "dare(A, B, Q, R)",
            "The stabilizing `X` with `X == A' * X * A - A' * X * B / (R + B' * X * B) * B' * X * A + Q`, or NaN if none is found.",
            call ->
                MatrixFunctions.riccati(
                    call.algebra(),
                    square(call),
                    floats(call, 1),
                    weight(call, 2, 0),
                    weight(call, 3, 1))));
  }

  /** A function of scalars that is also one of square matrices. */
  static Builtin orOfSquare(Builtin scalar, Builtin.Elaboration ofSquare) {
    return Builtin.of(
            scalar.signature(),
            scalar.documentation(),
            call ->
                call.count() == 1 && call.matrix(0).shape().isSquare() && call.matrix(0).size() > 1
                    ? ofSquare.apply(call)
                    : scalar.elaboration().apply(call))
        .dotted(Objects.requireNonNull(scalar.entrywise()));
  }

  /** The first argument, which must be symmetric. */
  static Matrix symmetric(Invocation call) {
    Matrix a = square(call);
    if (!Decompositions.isSymmetric(call.algebra(), a)) {
      String help = "if it is, write Symmetric(A) or declare it Symmetric(); ";
      throw call.algebra()
          .error(
              call.name() + " needs a symmetric matrix, but this one is not known to be",
              help
                  + switch (call.name()) {
                    case "^" -> "or write .^ for the power of each entry";
                    case "sqrt", "√", "log" ->
                        "or write " + call.name() + ".(A) to work entry by entry";
                    default -> "others have complex eigenvalues, so consider svd(A)";
                  });
    }
    return a;
  }

  static Matrix square(Invocation call) {
    return call.algebra().floats(call.square(0));
  }

  private static Matrix floats(Invocation call, int index) {
    return call.algebra().floats(call.matrix(index));
  }

  /** An argument that may be a multiple of {@code I}, with as many rows as another has columns. */
  private static Matrix weight(Invocation call, int index, int other) {
    int n = call.matrix(other).shape().cols();
    Algebra algebra = call.algebra();
    return algebra.floats(
        Conversions.sized(algebra, call.get(index), algebra.shape(n, n), call.name()));
  }

  private static Decompositions.Eigenpairs eigen(Invocation call) {
    return Decompositions.eigen(call.algebra(), symmetric(call));
  }

  private static Value svd(Invocation call) {
    Algebra algebra = call.algebra();
    Matrix a = floats(call, 0);
    Value full = call.keywords().getOrDefault("full", Matrix.bool(false));
    if (Conversions.knownScalar(algebra, full, "full").get(0) != 0 && !a.shape().isSquare()) {
      throw algebra.error(
          "full = true is not supported for a matrix that is not square",
          "pad the matrix with zeros to a square; its last singular vectors are the missing ones");
    }
    Decompositions.Singular found = Decompositions.svd(algebra, a);
    Matrix right = found.right().newArray();
    return Kind.SVD.of(
        a,
        found.left(),
        found.values(),
        right,
        View.of(algebra, right, Structure.DENSE, Algebra::transpose));
  }

  private static Value factors(
      Invocation call, Kind kind, BiFunction<Algebra, Matrix, Decompositions.Factors> factorize) {
    Decompositions.Factors found = factorize.apply(call.algebra(), floats(call, 0));
    return kind.of(floats(call, 0), found.first(), found.second());
  }

  private static Value lu(Invocation call) {
    Decompositions.Pivoted found = Decompositions.lu(call.algebra(), floats(call, 0));
    return Kind.LU.of(floats(call, 0), found.lower(), found.upper(), found.order(), found.swaps());
  }

  private static double p(Invocation call) {
    return call.count() == 1
        ? 2
        : Conversions.knownScalar(call.algebra(), call.get(1), "the p of a norm").number(0);
  }

  private static Decompositions.Cutoff cutoff(Invocation call) {
    Algebra algebra = call.algebra();
    Shape shape = call.matrix(0).shape();
    Matrix zero = algebra.real(0);
    Matrix absolute = keyword(call, "atol", zero);
    Matrix usual = algebra.real(Math.min(shape.rows(), shape.cols()) * ScalarMath.epsilon(algebra));
    Matrix unlessAbsolute =
        ScalarMath.where(algebra, algebra.map(CMPLT, zero, absolute), zero, usual);
    return new Decompositions.Cutoff(absolute, keyword(call, "rtol", unlessAbsolute));
  }

  private static Matrix keyword(Invocation call, String name, Matrix otherwise) {
    Value given = call.keywords().getOrDefault(name, otherwise);
    return call.algebra().floats(Conversions.scalar(call.algebra(), given, name));
  }
}
