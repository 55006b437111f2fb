package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.AND;

import dev.loopless.front.math.Reductions;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Applies a scalar function to arrays, with MATLAB's implicit expansion. */
public final class Pointwise {
  private Pointwise() {}

  /**
   * Arithmetic: the function is given floats, and the result has the class that the operands imply.
   */
  public static Numbers arithmetic(
      MatlabContext in, List<Numbers> operands, Function<Matrix[], Matrix> function) {
    NumberClass type = NumberClass.ofArithmetic(in, operands);
    Algebra algebra = in.algebra;
    if (type.bits() > Short.SIZE
        && algebra.floatType() == DType.F32
        && !operands.stream().allMatch(each -> each.data().isConstant())) {
      throw algebra.error(
          "this arithmetic on " + type + " needs more digits than single precision has",
          "compile with --float f64");
    }
    return map(
        in,
        type,
        operands,
        data -> function.apply(Stream.of(data).map(algebra::floats).toArray(Matrix[]::new)));
  }

  /** The function is given each operand's own dtype, and its result is converted to a class. */
  public static Numbers map(
      MatlabContext in,
      NumberClass type,
      List<Numbers> operands,
      Function<Matrix[], Matrix> function) {
    Dims dims = operands.stream().map(Numbers::dims).reduce((a, b) -> meet(in, a, b)).orElseThrow();
    Algebra algebra = in.algebra;
    if (dims.isEmpty()) {
      return Numbers.zeros(algebra, dims, type);
    }
    // The IR repeats single rows and columns by itself.
    Matrix result =
        function.apply(
            operands.stream()
                .map(
                    each ->
                        (dims.isMatrix() || each.dims().isScalar()
                                ? each
                                : expanded(in, each, dims))
                            .data())
                .toArray(Matrix[]::new));
    Shape flat = dims.flat(algebra);
    return Casts.of(
        in,
        result.shape().equals(flat)
            ? result
            : algebra.pick(flat, result, at -> result.shape().broadcastEntry(flat, at)),
        dims,
        type);
  }

  /** The size in which two meet when their extents of 1 are repeated. */
  public static Dims meet(MatlabContext in, Dims a, Dims b) {
    int[] extents = new int[Math.max(a.rank(), b.rank())];
    for (int axis = 0; axis < extents.length; axis++) {
      if (a.extent(axis) != b.extent(axis) && a.extent(axis) != 1 && b.extent(axis) != 1) {
        throw in.error("the sizes " + a + " and " + b + " do not agree");
      }
      extents[axis] = a.extent(axis) == 1 ? b.extent(axis) : a.extent(axis);
    }
    return Dims.of(extents);
  }

  /** An array with its extents of 1 repeated up to a size. */
  public static Numbers expanded(MatlabContext in, Numbers numbers, Dims dims) {
    Dims own = numbers.dims();
    return own.equals(dims) ? numbers : numbers.rearranged(in, dims, at -> source(own, dims, at));
  }

  /** The element of an array that expansion to a size puts at some place. */
  public static int source(Dims own, Dims expanded, int at) {
    int element = 0;
    for (int axis = 0; axis < own.rank(); axis++) {
      element += expanded.position(at, axis) % own.extent(axis) * own.stride(axis);
    }
    return element;
  }

  /** Whether an array is true as a condition: it has elements, and none is zero. */
  public static Matrix holds(MatlabContext in, Datum condition) {
    Datum truth =
        in.split(
            condition,
            value -> {
              Matrix truths = Casts.truths(in.algebra, in.numbers(value, "a condition").data());
              return Numbers.of(
                  Reductions.fold(in.algebra, AND, truths, Matrix.bool(false)),
                  NumberClass.LOGICAL);
            });
    return ((Numbers) truth).data();
  }
}
