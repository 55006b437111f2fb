package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.math.Rearrangements;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.front.value.View;
import dev.loopless.lang.matexpr.value.ArraySorts;
import dev.loopless.lang.matexpr.value.Brackets;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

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
            "similar(A, more...)",
            "An array to assign into, of the same shape and type unless a type or sizes follow. It starts as zeros.",
            ArrayRows::similar),
        Builtin.of(
            "copy(A)",
            "An array of its own, which can be assigned into. It costs nothing.",
            ArrayRows::copy),
        Builtin.of(
            "deepcopy(x)",
            "A copy of a value and of all that it holds.",
            call -> deepCopy(call, call.get(0), new HashSet<>())),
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

  private static Value similar(Invocation call) {
    Matrix like =
        call.get(0) instanceof TypeName ? (Matrix) call.call("zero", call.get(0)) : call.matrix(0);
    TypeName type = call.count() > 1 && call.get(1) instanceof TypeName given ? given : null;
    List<Value> sizes = call.from(type == null ? 1 : 2);
    if (type == null && sizes.isEmpty()) {
      Aliasing.Sort sort = like.aliasing().sort();
      return ArraySorts.made(
          call.call("zero", like), ArraySorts.isStatic(sort) ? Aliasing.Sort.MUTABLE_STATIC : sort);
    }
    List<Value> arguments =
        new ArrayList<>(List.of(type == null ? TypeName.of(like.dtype()) : type));
    arguments.addAll(sizes.isEmpty() ? List.of(call.call("size", like)) : sizes);
    Aliasing.Sort sort = sizes.isEmpty() ? like.aliasing().sort() : Aliasing.Sort.PLAIN;
    return ArraySorts.made(
        call.call("zeros", arguments.toArray(Value[]::new)),
        ArraySorts.isStatic(sort) ? Aliasing.Sort.MUTABLE_STATIC : sort);
  }

  private static Value deepCopy(Invocation call, Value value, Set<Aliasing.Storage> met) {
    Value copy = value.holdsValues() ? value.mapParts(part -> deepCopy(call, part, met)) : value;
    Aliasing aliasing = value.aliasing();
    if (aliasing.claims().stream().anyMatch(claim -> !met.add(claim.storage()))) {
      throw call.algebra().error("deepcopy of a value that holds one array twice is not supported");
    }
    return aliasing.claims().isEmpty()
        ? copy
        : copy.shared(Aliasing.fresh(aliasing.sort()).wrapped(aliasing.wrapper()));
  }

  private static Value copy(Invocation call) {
    if (call.get(0) instanceof Struct struct && !struct.isVector()) {
      throw call.algebra().error("copy has no method for " + struct.describe(), "write deepcopy");
    } else if (call.get(0) instanceof Struct struct) {
      return Struct.of(struct.type(), struct.fields().values());
    }
    if (call.get(0) instanceof Matrix matrix && matrix.isArray()) {
      return matrix.shared(Aliasing.fresh().wrapped(matrix.aliasing().wrapper()));
    }
    return call.get(0) instanceof Items list && list.isList()
        ? list.with(list.values(), Aliasing.fresh())
        : call.get(0);
  }

  private static Value view(Invocation call, Shape shape) {
    Matrix matrix = call.matrix(0);
    return View.of(
        call.algebra(),
        matrix.isArray() ? matrix : matrix.newArray(),
        Structure.DENSE,
        (algebra, base) -> algebra.reshape(base, shape));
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
    return View.of(call.algebra(), vector, Structure.DIAGONAL, Rearrangements::onDiagonal);
  }

  private static Value symmetric(Invocation call) {
    boolean upper = call.count() == 1 || call.get(1).equals(new Value.Word("U", true));
    if (!upper && !call.get(1).equals(new Value.Word("L", true))) {
      throw call.algebra().error("the side of " + call.name() + " is :U or :L");
    }
    Matrix square = call.square(0);
    return View.of(
        call.algebra(),
        square,
        Structure.SYMMETRIC,
        (algebra, base) -> Rearrangements.symmetric(algebra, base, upper));
  }

  private static Builtin triangle(String signature, String documentation, Structure structure) {
    return Builtin.of(
        signature,
        documentation,
        call -> {
          Matrix square = call.square(0);
          return View.of(
              call.algebra(),
              square,
              structure,
              (algebra, base) -> Rearrangements.restricted(algebra, base, structure));
        });
  }
}
