package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;

import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.Joining;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Built-ins that map a function over elements, and that cut arrays into cells or join them. */
final class CellRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          new MatlabBuiltin(
              "[outputs...] = cellfun(f, cells, more...)",
              "`f` of what each cell holds. It takes `'UniformOutput'`.",
              call -> mapped(call, index -> cells(call, index))),
          new MatlabBuiltin(
              "[outputs...] = arrayfun(f, A, more...)",
              "`f` of each element, likewise.",
              call -> mapped(call, index -> elements(call, index))),
          new MatlabBuiltin(
              "[outputs...] = structfun(f, s, options...)",
              "`f` of each field, likewise.",
              CellRows::structfun),
          row(
              "num2cell(A, dims?)",
              "A cell for each element, or for each slice that spans some dimensions.",
              CellRows::num2cell),
          row(
              "mat2cell(A, heights, more...)",
              "Cuts into blocks with the given extents.",
              CellRows::mat2cell),
          row("cell2mat(cells)", "Joins the blocks in cells.", CellRows::cell2mat));

  private CellRows() {}

  private static Container cells(BuiltinCall call, int index) {
    Container cells = Container.as(Container.Sort.CELL, call.get(index));
    if (cells == null) {
      throw call.in().unfit(call.get(index), call.role(index) + " must be cells");
    }
    return cells;
  }

  private static Container elements(BuiltinCall call, int index) {
    Dims dims = call.dims(index);
    return Container.cells(
        dims,
        IntStream.range(0, dims.count())
            .mapToObj(at -> call.grid(index).element(call.in(), at))
            .toList());
  }

  private static boolean isOption(BuiltinCall call, int index, String option) {
    return call.get(index)
        .text()
        .filter(text -> text.length() > 1 && option.regionMatches(true, 0, text, 0, text.length()))
        .isPresent();
  }

  private static boolean hasOption(BuiltinCall call) {
    for (int at = 2; at < call.count(); at++) {
      if (isOption(call, at, "ErrorHandler")) {
        throw call.unknownOption(at);
      }
    }
    return call.count() >= 4 && isOption(call, call.count() - 2, "UniformOutput");
  }

  private static boolean isUniform(BuiltinCall call) {
    return !hasOption(call) || call.scalar(call.count() - 1) != 0;
  }

  private static List<Datum> mapped(BuiltinCall call, IntFunction<Container> input) {
    List<Container> inputs =
        IntStream.range(1, call.count() - (hasOption(call) ? 2 : 0)).mapToObj(input).toList();
    Dims dims = inputs.get(0).dims();
    if (inputs.stream().anyMatch(each -> !each.dims().equals(dims))) {
      throw call.in().error("the arrays given to " + call.name() + " must have one size");
    }
    Span place = call.in().place();
    List<List<Datum>> results = new ArrayList<>();
    for (int at = 0; at < dims.count(); at++) {
      results.add(
          call.caller()
              .call(
                  call.get(0),
                  inputs.stream().map(each -> each.items().get(results.size())).toList(),
                  call.outputs()));
      call.algebra().at(place);
    }
    if (call.outputs() == 0
        && results.stream().anyMatch(each -> each.isEmpty() || each.get(0) == Opaque.UNSET)) {
      return List.of();
    } else if (results.stream()
        .anyMatch(each -> each.size() < call.outputs() || each.contains(Opaque.UNSET))) {
      throw call.in().error("the function given to " + call.name() + " has too few outputs");
    }
    return IntStream.range(0, Math.max(1, call.outputs()))
        .mapToObj(output -> results.stream().map(each -> each.get(output)).toList())
        .map(items -> isUniform(call) ? uniform(call, dims, items) : Container.cells(dims, items))
        .toList();
  }

  private static Datum uniform(BuiltinCall call, Dims dims, List<Datum> items) {
    MatlabContext in = call.in();
    if (items.isEmpty()) {
      return Numbers.zeros(in.algebra, dims, NumberClass.DOUBLE);
    }
    UnaryOperator<Datum> checked =
        item -> {
          if (!in.grid(item, "each result of " + call.name()).dims().isScalar()) {
            throw in.error(
                call.name()
                    + " needs 'UniformOutput', false, since a result is "
                    + item.describe());
          }
          return item;
        };
    return in.split(
        Joining.along(in, 0, items.stream().map(item -> in.split(item, checked)).toList()),
        column -> ((Grid) column).reshaped(in, dims));
  }

  private static List<Datum> structfun(BuiltinCall call) {
    Container struct = StructRows.one(call, call.get(1));
    if (call.count() != (hasOption(call) ? 4 : 2)) {
      throw call.unknownOption(2);
    }
    List<Datum> results =
        mapped(call, index -> Container.cells(Dims.of(struct.items().size(), 1), struct.items()));
    if (isUniform(call)) {
      StructRows.ordered(call, struct);
      return results;
    }
    return results.stream()
        .<Datum>map(cells -> new Container(struct.kind(), Dims.SCALAR, ((Container) cells).items()))
        .toList();
  }

  private static Datum num2cell(BuiltinCall call) {
    if (call.count() == 1) {
      return elements(call, 0);
    }
    Dims dims = call.dims(0);
    List<Integer> spanned = IntStream.of(call.integers(1)).boxed().toList();
    return blocks(
        call,
        IntStream.range(0, dims.rank())
            .mapToObj(
                axis ->
                    spanned.contains(axis + 1)
                        ? new int[] {dims.extent(axis)}
                        : IntStream.range(0, dims.extent(axis)).map(at -> 1).toArray())
            .toList());
  }

  private static Datum mat2cell(BuiltinCall call) {
    Dims dims = call.dims(0);
    List<int[]> extents = new ArrayList<>();
    for (int axis = 0; axis < Math.max(dims.rank(), call.count() - 1); axis++) {
      int[] parts =
          axis + 1 < call.count() ? call.integers(axis + 1) : new int[] {dims.extent(axis)};
      if (IntStream.of(parts).anyMatch(part -> part < 0)
          || IntStream.of(parts).asLongStream().sum() != dims.extent(axis)) {
        throw call.in().error(call.role(axis + 1) + " must add up to " + dims.extent(axis));
      }
      extents.add(parts);
    }
    return blocks(call, extents);
  }

  /** The first argument, cut along each axis into parts of some extents. */
  private static Datum blocks(BuiltinCall call, List<int[]> extents) {
    List<Grid> blocks = List.of(call.grid(0));
    for (int axis = 0; axis < extents.size(); axis++) {
      List<Grid> finer = new ArrayList<>();
      int next = 0;
      for (int extent : extents.get(axis)) {
        int start = next;
        call.algebra().steps().take(blocks.size());
        for (Grid block : blocks) {
          finer.add(RearrangingRows.along(call.in(), block, axis, extent, at -> start + at));
        }
        next += extent;
      }
      blocks = finer;
    }
    return Container.cells(
        Dims.of(extents.stream().mapToInt(parts -> parts.length).toArray()), blocks);
  }

  private static Datum cell2mat(BuiltinCall call) {
    Container cells = cells(call, 0);
    if (cells.dims().isEmpty()) {
      return Numbers.empty(call.algebra());
    }
    // Each row is joined first, so its blocks need not be as wide as those of other rows.
    Dims dims = cells.dims();
    List<Datum> parts =
        cells
            .rearranged(
                call.in(),
                dims,
                at ->
                    at / dims.stride(2) * dims.stride(2)
                        + at % dims.cols() * dims.rows()
                        + at / dims.cols() % dims.rows())
            .items();
    for (int step = 0; step < dims.rank(); step++) {
      int axis = step < 2 ? 1 - step : step;
      List<Datum> joined = new ArrayList<>();
      for (int at = 0; at < parts.size(); at += dims.extent(axis)) {
        joined.add(Joining.along(call.in(), axis, parts.subList(at, at + dims.extent(axis))));
      }
      parts = joined;
    }
    return parts.get(0);
  }
}
