package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.math.Rearrangements;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Brackets;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The functions that make and rearrange arrays. */
final class ArrayRows {
  private ArrayRows() {}

  static List<Builtin> rows() {
    Builtin symmetric =
        Builtin.of(
            "Symmetric(A[, side])",
            "The symmetric matrix with the upper triangle of `A`, or the lower if `side` is `:L`.",
            ArrayRows::symmetric);
    return List.of(
        Builtin.of(
            "zeros([T,] dims...)",
            "An array of structural zeros, which cost nothing.",
            call -> filled(call, false)),
        Builtin.of("ones([T,] dims...)", "An array of ones.", call -> filled(call, true)),
        Builtin.of("fill(x, dims...)", "An array with `x` everywhere.", ArrayRows::fill),
        Builtin.of(
            "zero(x)",
            "Zero, in the shape and type of a value or of a type.",
            call -> neutral(call, false)),
        Builtin.of(
            "one(x)",
            "One, or the identity matrix, in the shape and type of a value or of a type.",
            call -> neutral(call, true)),
        Builtin.of(
            "similar(A)",
            "An array of the same shape and type to assign into. It starts as zeros.",
            call -> neutral(call, false)),
        Builtin.of(
            "copy(A)",
            "An array of its own, which can be assigned into. It costs nothing.",
            ArrayRows::copy),
        Builtin.of(
            "vec(A)",
            "The columns, one below the other.",
            call -> view(call, new Shape(call.matrix(0).size(), 1))),
        Builtin.of(
            "reshape(A, dims...)",
            "The same entries, by columns, in another shape. One size may be `:`.",
            ArrayRows::reshape),
        Builtin.of(
            "hcat(blocks...)",
            "Blocks side by side: `[A B]`.",
            call ->
                Brackets.rows(
                    call.algebra(), call.count() == 0 ? List.of() : List.of(call.arguments()))),
        Builtin.of(
            "vcat(blocks...)",
            "Blocks one below the other: `[A; B]`.",
            call ->
                Brackets.rows(call.algebra(), call.arguments().stream().map(List::of).toList())),
        Builtin.of(
            "diag(A[, k])",
            "The diagonal, or the one `k` places above it, as a vector.",
            ArrayRows::diag),
        Builtin.of(
            "diagm(v)",
            "The matrix with a vector on its diagonal.",
            call -> Rearrangements.onDiagonal(call.algebra(), vector(call)).newArray()),
        Builtin.of(
            "tril(A[, k])",
            "`A` with structural zeros above its diagonal, or above the one `k` places up.",
            call -> band(call, 1)),
        Builtin.of(
            "triu(A[, k])",
            "`A` with structural zeros below its diagonal, or below the one `k` places up.",
            call -> band(call, -1)),
        Builtin.of(
            "repeat(A, dims...)",
            "Copies of `A`, so many down and so many across.",
            call ->
                Rearrangements.repeat(
                        call.algebra(),
                        call.matrix(0),
                        Conversions.shape(call.algebra(), call.from(1)))
                    .newArray()),
        symmetric,
        symmetric.alias("Hermitian"),
        Builtin.of(
            "Diagonal(x)",
            "The diagonal matrix of a vector, or the diagonal of a matrix.",
            ArrayRows::diagonal),
        triangle(
            "LowerTriangular(A)",
            "`A` with structural zeros above its diagonal.",
            Structure.LOWER_TRIANGULAR),
        triangle(
            "UpperTriangular(A)",
            "`A` with structural zeros below its diagonal.",
            Structure.UPPER_TRIANGULAR));
  }

  private static Value filled(Invocation call, boolean ones) {
    Algebra algebra = call.algebra();
    TypeName type = call.count() > 0 && call.get(0) instanceof TypeName given ? given : null;
    Shape declared = type == null ? null : JuliaTypes.shape(algebra, type);
    if (type != null && declared != null && call.count() > 1) {
      throw algebra.error(
          "an array of arrays is made by a comprehension, as in [zeros(3) for i in 1:n]");
    }
    Shape shape =
        declared != null ? declared : Conversions.shape(algebra, call.from(type == null ? 0 : 1));
    DType dtype =
        Objects.requireNonNullElse(
            type == null ? null : type.dtype(algebra.floatType()), algebra.floatType());
    return algebra.pick(shape, Matrix.number(dtype, 1), at -> ones ? 0 : -1).newArray();
  }

  private static Value fill(Invocation call) {
    Shape shape = Conversions.shape(call.algebra(), call.from(1));
    call.algebra().steps().take(shape.size());
    return Conversions.collect(
        call.algebra(), Collections.nCopies(shape.size(), call.get(0)), shape);
  }

  private static Value neutral(Invocation call, boolean one) {
    Algebra algebra = call.algebra();
    Matrix like;
    if (call.get(0) instanceof TypeName type) {
      Matrix zeros = (Matrix) filled(call, false);
      like = type.family().isWithin(TypeName.Family.ARRAY) ? zeros : zeros.entry(0);
    } else {
      like = call.matrix(0);
    }
    if (!like.isArray()) {
      return Matrix.number(like.dtype(), one ? 1 : 0);
    } else if (one && !like.shape().isSquare()) {
      throw algebra.error("one needs a square matrix, but this is " + like.describe());
    }
    Matrix unit =
        one ? Matrix.number(like.dtype(), 1) : Matrix.scalar(like.dtype(), Cell.Structural.ZERO);
    return algebra.diagonal(like.shape(), unit).newArray();
  }

  private static Value copy(Invocation call) {
    if (call.get(0) instanceof Matrix matrix && matrix.isArray()) {
      return matrix.shared(Aliasing.fresh().wrapped(matrix.aliasing().wrapper()));
    }
    return call.get(0) instanceof Items list && list.isList()
        ? list.with(list.values(), Aliasing.fresh())
        : call.get(0);
  }

  private static Value view(Invocation call, Shape shape) {
    Matrix matrix = call.matrix(0);
    Aliasing aliasing = matrix.isArray() ? matrix.aliasing() : Aliasing.fresh();
    return call.algebra()
        .reshape(matrix, shape)
        .shared(
            aliasing.wrapper() == Structure.DENSE
                ? aliasing
                : aliasing.protectedAs("a view of a wrapper"));
  }

  private static Value reshape(Invocation call) {
    Algebra algebra = call.algebra();
    Matrix matrix = call.matrix(0);
    List<Value> sizes =
        new ArrayList<>(
            call.count() == 2 && call.get(1) instanceof Items tuple
                ? tuple.values()
                : call.from(1));
    int open = sizes.indexOf(Value.Singleton.COLON);
    if (open >= 0) {
      sizes.set(open, Matrix.integer(1));
      sizes.set(
          open,
          Matrix.integer(matrix.size() / Math.max(1, Conversions.shape(algebra, sizes).size())));
    }
    Shape shape = Conversions.shape(algebra, sizes);
    if (shape.size() != matrix.size()) {
      throw algebra.error(
          "cannot reshape "
              + matrix.describe()
              + " to "
              + shape
              + ": the numbers of entries differ");
    }
    return view(call, shape);
  }

  private static Value diag(Invocation call) {
    Matrix matrix = call.matrix(0);
    if (matrix.shape().cols() == 1 && !matrix.isScalar()) {
      throw call.algebra()
          .error(
              "diag takes the diagonal of a matrix, but this is " + matrix.describe(),
              "write Diagonal(v) for the matrix with v on its diagonal");
    }
    return Rearrangements.diagonalOf(call.algebra(), matrix, diagonalNumber(call)).newArray();
  }

  private static Value band(Invocation call, int side) {
    return Rearrangements.band(call.algebra(), call.matrix(0), diagonalNumber(call), side)
        .newArray();
  }

  private static long diagonalNumber(Invocation call) {
    return call.count() == 1 ? 0 : call.integer(1, "the number of a diagonal");
  }

  private static Matrix vector(Invocation call) {
    Matrix vector = call.matrix(0);
    if (vector.shape().cols() != 1) {
      throw call.algebra().error(call.name() + " needs a vector, but this is " + vector.describe());
    }
    return vector;
  }

  private static Value diagonal(Invocation call) {
    Matrix given = call.matrix(0);
    Matrix vector =
        given.shape().cols() == 1
            ? given
            : Rearrangements.diagonalOf(call.algebra(), given, 0).newArray();
    return Rearrangements.onDiagonal(call.algebra(), vector)
        .shared(vector.aliasing().wrapped(Structure.DIAGONAL));
  }

  private static Value symmetric(Invocation call) {
    boolean upper = call.count() == 1 || call.get(1).equals(new Value.Word("U", true));
    if (!upper && !call.get(1).equals(new Value.Word("L", true))) {
      throw call.algebra().error("the side of " + call.name() + " is :U or :L");
    }
    Matrix square = call.square(0);
    return Rearrangements.symmetric(call.algebra(), square, upper)
        .shared(square.aliasing().wrapped(Structure.SYMMETRIC));
  }

  private static Builtin triangle(String signature, String documentation, Structure structure) {
    return Builtin.of(
        signature,
        documentation,
        call -> {
          Matrix square = call.square(0);
          return Rearrangements.restricted(call.algebra(), square, structure)
              .shared(square.aliasing().wrapped(structure));
        });
  }
}
