package dev.loopless.lang.matlab.builtin;

import dev.loopless.front.math.Formula;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.matrix.Shape;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An array seen as the lines that a function works along.
 *
 * @param axes those that a line spans, in rising order
 */
record Lines(BuiltinCall call, Numbers array, List<Integer> axes) {
  /** More dimensions than these are surely a mistake. */
  private static final int MOST_AXES = 64;

  /** Along the dimension that an argument names, or else the first that is not 1. */
  static Lines along(BuiltinCall call, Numbers array, int dimension) {
    return new Lines(
        call,
        array,
        List.of(
            call.has(dimension)
                ? axis(call, call.integer(dimension))
                : array.dims().leadingAxis()));
  }

  /**
   * The same for a reduction, which may take several dimensions, or all. {@code []} is one empty
   * line.
   */
  static Lines reduced(OptionWords options, int dimension) {
    BuiltinCall call = options.call();
    Numbers array = call.numbers(0);
    if (options.has("all") || (!call.has(dimension) && array.dims().equals(Dims.EMPTY))) {
      return new Lines(call, array, IntStream.range(0, array.dims().rank()).boxed().toList());
    } else if (!call.has(dimension)) {
      return along(call, array, dimension);
    }

    return new Lines(
        call,
        array,
        DoubleStream.of(call.doubles(dimension))
            .mapToObj(each -> axis(call, each))
            .sorted()
            .distinct()
            .toList());
  }

  /** The axis of a dimension, which counts from 1 where an axis counts from 0. */
  static int axis(BuiltinCall call, double dimension) {
    if (!(dimension >= 1 && dimension % 1 == 0)) {
      throw call.in().error("a dimension of " + call.name() + " must be a positive whole number");
    }
    requireRank(call, dimension);
    return (int) dimension - 1;
  }

  static void requireRank(BuiltinCall call, double rank) {
    if (rank > MOST_AXES) {
      throw call.algebra().error("an array may have at most " + MOST_AXES + " dimensions");
    }
  }

  int length() {
    return axes.stream().mapToInt(array.dims()::extent).reduce(1, (a, b) -> a * b);
  }

  /** The size of a result that has so many elements for each line. */
  private Dims dims(int length) {
    Dims dims = array.dims();
    for (int axis : axes) {
      dims = dims.with(axis, axis == axes.get(0) ? length : 1);
    }
    return dims;
  }

  /** The same lines of another array. */
  Lines of(Numbers other) {
    return new Lines(call, other, axes);
  }

  /** Each line as a column. */
  List<Formula> each() {
    Dims reduced = dims(1);
    int[][] members = new int[reduced.flat(call.algebra()).size()][length()];
    int[] filled = new int[members.length];
    for (int at = 0; at < array.dims().count(); at++) {
      int line = Pointwise.source(reduced, array.dims(), at);
      members[line][filled[line]++] = at;
    }
    Shape column = new Shape(length(), 1);
    return Stream.of(members)
        .map(
            line ->
                call.formula(
                    members.length == 1
                        ? call.algebra().reshape(array.data(), column)
                        : call.algebra().pick(column, array.data(), at -> line[at])))
        .toList();
  }

  /** The array of a class whose lines are some columns of a length. */
  Numbers joined(List<Formula> columns, int length, NumberClass type) {
    Dims dims = dims(length);
    Dims reduced = dims(1);
    List<Matrix> cast =
        columns.stream()
            .map(column -> Casts.of(call.in(), column.matrix(), Dims.of(length, 1), type).data())
            .toList();
    Shape flat = dims.flat(call.algebra());
    return new Numbers(
        cast.size() == 1 && length > 0
            ? call.algebra().reshape(cast.get(0), flat)
            : call.algebra()
                .table(
                    flat,
                    type.dtype(call.algebra()),
                    at ->
                        cast.get(Pointwise.source(reduced, dims, at))
                            .cell(dims.position(at, axes.get(0)))),
        dims,
        type);
  }

  Numbers map(int length, NumberClass type, UnaryOperator<Formula> function) {
    return joined(length == 0 ? List.of() : each().stream().map(function).toList(), length, type);
  }

  /** The same on floats, with a result of {@code single} or {@code double}. */
  Numbers mapFloats(int length, UnaryOperator<Formula> function) {
    return map(length, call.floatClass(), line -> function.apply(line.floats()));
  }
}
