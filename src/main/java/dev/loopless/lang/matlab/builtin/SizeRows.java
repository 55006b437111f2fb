package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;

import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Numbers;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Built-ins that tell an array's size. */
final class SizeRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          new MatlabBuiltin(
              "[sizes...] = size(A, dim...)",
              "The extents, or those along some dimensions.",
              SizeRows::size),
          measure("numel", "The number of elements.", Dims::count),
          measure(
              "length",
              "The greatest extent, or 0 if there is no element.",
              dims -> dims.isEmpty() ? 0 : IntStream.of(dims.significant()).max().orElse(1)),
          measure("ndims", "The number of dimensions.", Dims::rank),
          measure("height", "The number of rows.", Dims::rows),
          measure("rows", "The number of rows.", Dims::rows),
          measure("columns", "The number of columns.", Dims::cols),
          measure("width", "The number of columns.", Dims::cols),
          test("isempty", "Whether there is no element.", Dims::isEmpty),
          test("isscalar", "Whether it is 1×1.", Dims::isScalar),
          test("isvector", "Whether it is one row or one column.", Dims::isVector),
          test("isrow", "Whether it is one row.", Dims::isRow),
          test("iscolumn", "Whether it is one column.", Dims::isColumn),
          test("ismatrix", "Whether it has two dimensions.", Dims::isMatrix));

  private SizeRows() {}

  private static MatlabBuiltin measure(String name, String meaning, ToIntFunction<Dims> measure) {
    return row(name + "(A)", meaning, call -> call.number(measure.applyAsInt(call.dims(0))));
  }

  private static MatlabBuiltin test(String name, String meaning, Predicate<Dims> test) {
    return row(name + "(A)", meaning, call -> Numbers.truth(test.test(call.dims(0))));
  }

  private static List<Numbers> size(BuiltinCall call) {
    int outputs = call.outputs();
    Dims dims = call.count() == 1 && outputs > 1 ? call.dims(0).seenBy(outputs) : call.dims(0);
    int[] asked =
        switch (call.count()) {
          case 1 -> IntStream.rangeClosed(1, outputs > 1 ? outputs : dims.rank()).toArray();
          case 2 -> call.integers(1);
          default -> IntStream.range(1, call.count()).map(call::integer).toArray();
        };
    if (IntStream.of(asked).anyMatch(dim -> dim < 1) || (outputs > 1 && outputs != asked.length)) {
      throw call.in().error("size needs a positive dimension for each output");
    }
    return outputs > 1
        ? IntStream.of(asked).mapToObj(dim -> call.number(dims.extent(dim - 1))).toList()
        : List.of(
            Numbers.of(call.algebra(), Dims.of(1, asked.length), at -> dims.extent(asked[at] - 1)));
  }
}
