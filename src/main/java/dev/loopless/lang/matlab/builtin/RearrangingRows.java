package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;

import dev.loopless.front.math.Rearrangements;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.Joining;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Built-ins that move the elements of arrays of any class. */
final class RearrangingRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          row(
              "reshape(A, size, more...)",
              "The same elements in another size. One extent may be `[]`.",
              RearrangingRows::reshape),
          row(
              "permute(A, order)",
              "With its dimensions in another order.",
              call -> permuted(call, call.grid(0), order(call))),
          row(
              "ipermute(A, order)",
              "Undoes `permute`.",
              call -> permuted(call, call.grid(0), inverse(order(call)))),
          row(
              "squeeze(A)",
              "Without its extents of 1. A matrix stays as it is.",
              call ->
                  call.dims(0).isMatrix()
                      ? call.get(0)
                      : call.grid(0).reshaped(call.in(), Dims.of(call.dims(0).significant()))),
          new MatlabBuiltin(
              "[B, n] = shiftdim(A, n?)",
              "With its dimensions shifted to the left, by default past the leading extents of 1.",
              RearrangingRows::shiftdim),
          row(
              "cat(dim, arrays...)",
              "Joins along a dimension.",
              call -> Joining.along(call.in(), axis(call, 0), call.from(1))),
          row(
              "horzcat(arrays...)",
              "`[a, b]`.",
              call -> Joining.along(call.in(), 1, call.arguments())),
          row(
              "vertcat(arrays...)",
              "`[a; b]`.",
              call -> Joining.along(call.in(), 0, call.arguments())),
          row(
              "repmat(A, count, more...)",
              "Copies of the whole array.",
              Requested.forEachSize(1, RearrangingRows::repmat)),
          row("repelem(A, counts, more...)", "Copies of each element.", RearrangingRows::repelem),
          row(
              "diag(A, k?)",
              "A matrix with a vector on a diagonal, or a diagonal of a matrix.",
              RearrangingRows::diag),
          row("blkdiag(A, more...)", "A block-diagonal matrix.", RearrangingRows::blkdiag),
          row("triu(A, k?)", "The part on and above a diagonal.", call -> triangle(call, -1)),
          row("tril(A, k?)", "The part on and below a diagonal.", call -> triangle(call, 1)),
          row(
              "flip(A, dim?)",
              "Reversed along a dimension.",
              call ->
                  flipped(
                      call,
                      call.grid(0),
                      call.count() > 1 ? axis(call, 1) : call.dims(0).leadingAxis())),
          row(
              "flipdim(A, dim)",
              "Reversed along a dimension.",
              call -> flipped(call, call.grid(0), axis(call, 1))),
          row("fliplr(A)", "With its columns reversed.", call -> flipped(call, call.grid(0), 1)),
          row("flipud(A)", "With its rows reversed.", call -> flipped(call, call.grid(0), 0)),
          row("rot90(A, k?)", "Turned anticlockwise by quarters.", RearrangingRows::rot90),
          row(
              "circshift(A, k, dim?)",
              "Shifted round by known amounts.",
              RearrangingRows::circshift));

  private RearrangingRows() {}

  /** The axis, counting from 0, that an argument names. */
  static int axis(BuiltinCall call, int index) {
    return Lines.axis(call, call.integer(index));
  }

  /** Picks some positions along one axis. */
  static Grid along(MatlabContext in, Grid array, int axis, int extent, IntUnaryOperator position) {
    Dims old = array.dims();
    Dims dims = old.with(axis, extent);
    int stride = old.stride(axis);
    return array.rearranged(
        in,
        dims,
        at ->
            at % stride
                + stride
                    * (position.applyAsInt(at / stride % extent)
                        + old.extent(axis) * (at / stride / extent)));
  }

  private static Datum reshape(BuiltinCall call) {
    int count = call.dims(0).count();
    int[] extents =
        call.count() == 2
            ? call.integers(1)
            : IntStream.range(1, call.count())
                .map(at -> call.dims(at).isEmpty() ? 1 : call.integer(at))
                .toArray();
    int[] open = IntStream.range(1, call.count()).filter(at -> call.dims(at).isEmpty()).toArray();
    if (extents.length < 2
        || open.length > 1
        || IntStream.of(extents).anyMatch(extent -> extent < 0)) {
      throw call.in()
          .error("reshape needs two or more extents that are not negative, of which one may be []");
    } else if (open.length == 1) {
      extents[open[0] - 1] = count / Math.max(1, Dims.of(extents).count());
    }
    if (Dims.of(extents).count() != count) {
      throw call.in().error("cannot reshape " + call.get(0).describe() + " to " + Dims.of(extents));
    }
    return call.grid(0).reshaped(call.in(), Dims.of(extents));
  }

  private static int[] order(BuiltinCall call) {
    int[] order = IntStream.of(call.integers(1)).map(dim -> dim - 1).toArray();
    if (order.length < call.dims(0).rank()
        || !Arrays.equals(
            IntStream.of(order).sorted().toArray(), IntStream.range(0, order.length).toArray())) {
      throw call.in().error(call.role(1) + " must name each dimension once");
    }
    return order;
  }

  private static int[] inverse(int[] order) {
    int[] inverse = new int[order.length];
    IntStream.range(0, order.length).forEach(at -> inverse[order[at]] = at);
    return inverse;
  }

  private static Grid permuted(BuiltinCall call, Grid array, int[] order) {
    Dims old = array.dims();
    Dims dims = Dims.of(IntStream.of(order).map(old::extent).toArray());
    return array.rearranged(
        call.in(),
        dims,
        at ->
            IntStream.range(0, order.length)
                .map(axis -> dims.position(at, axis) * old.stride(order[axis]))
                .sum());
  }

  private static List<Datum> shiftdim(BuiltinCall call) {
    Dims old = call.dims(0);
    int by = call.count() > 1 ? call.integer(1) : old.leadingAxis();
    Lines.requireRank(call, -(double) by);
    int rank = old.rank() - Math.min(by, 0);
    return List.of(
        permuted(
            call,
            call.grid(0),
            IntStream.range(0, rank).map(axis -> Math.floorMod(axis + (long) by, rank)).toArray()),
        call.number(by));
  }

  private static Datum repmat(BuiltinCall call) {
    Dims counts = Requested.dims(call, 1, call.count());
    Grid array = call.grid(0);
    for (int axis = 0; axis < counts.rank(); axis++) {
      int extent = array.dims().extent(axis);
      array =
          along(
              call.in(),
              array,
              axis,
              Dims.of(extent, counts.extent(axis)).count(),
              at -> at % extent);
    }
    return array;
  }

  private static Datum repelem(BuiltinCall call) {
    Grid array = call.grid(0);
    if (call.count() == 2 && !array.dims().isVector()) {
      throw call.in().error("repelem of a matrix needs counts for each dimension");
    }
    for (int index = 1; index < call.count(); index++) {
      int axis = call.count() > 2 ? index - 1 : array.dims().isRow() ? 1 : 0;
      int extent = array.dims().extent(axis);
      int[] counts = call.integers(index);
      if ((counts.length != 1 && counts.length != extent)
          || IntStream.of(counts).anyMatch(count -> count < 0)) {
        throw call.in().error(call.role(index) + " must be one count, or one for each element");
      }
      call.algebra()
          .shape(IntStream.range(0, extent).mapToLong(at -> counts[at % counts.length]).sum(), 1);
      int[] sources =
          IntStream.range(0, extent)
              .flatMap(at -> IntStream.range(0, counts[at % counts.length]).map(copy -> at))
              .toArray();
      array = along(call.in(), array, axis, sources.length, at -> sources[at]);
    }
    return array;
  }

  private static Numbers matrix(BuiltinCall call, int index) {
    if (!call.dims(index).isMatrix()) {
      throw call.in().error(call.role(index) + " must have two dimensions");
    }
    return call.numbers(index);
  }

  private static Datum diag(BuiltinCall call) {
    Numbers array = matrix(call, 0);
    long above = call.count() > 1 ? call.integer(1) : 0;
    if (array.dims().equals(Dims.EMPTY)) {
      return array;
    } else if (!array.dims().isVector()) {
      return Numbers.of(
          Rearrangements.diagonalOf(call.algebra(), array.data(), above), array.type());
    }
    long side = array.dims().count() + Math.abs(above);
    Shape shape = call.algebra().shape(side, side);
    // Brackets make the known zeros of the vector structural.
    return ((Grid) Joining.along(call.in(), 0, List.of(array)))
        .rearranged(
            call.in(),
            Dims.of(shape),
            at ->
                shape.col(at) - shape.row(at) == above
                    ? Math.min(shape.row(at), shape.col(at))
                    : -1);
  }

  private static Datum blkdiag(BuiltinCall call) {
    List<Numbers> blocks =
        IntStream.range(0, call.count()).mapToObj(at -> matrix(call, at)).toList();
    int rows =
        call.algebra()
            .shape(blocks.stream().mapToLong(block -> block.dims().rows()).sum(), 1)
            .rows();
    List<Datum> columns = new ArrayList<>();
    int below = 0;
    for (Numbers block : blocks) {
      int top = below;
      int height = block.dims().rows();
      columns.add(
          block.rearranged(
              call.in(),
              block.dims().with(0, rows),
              at ->
                  at % rows < top || at % rows >= top + height
                      ? -1
                      : at % rows - top + at / rows * height));
      below += height;
    }
    return Joining.along(call.in(), 1, columns);
  }

  private static Datum triangle(BuiltinCall call, int side) {
    Numbers array = matrix(call, 0);
    return array.with(
        Rearrangements.band(
            call.algebra(), array.data(), call.count() > 1 ? call.integer(1) : 0, side));
  }

  private static Grid flipped(BuiltinCall call, Grid array, int axis) {
    int extent = array.dims().extent(axis);
    return along(call.in(), array, axis, extent, at -> extent - 1 - at);
  }

  private static Datum rot90(BuiltinCall call) {
    Grid array = call.grid(0);
    for (int turns = call.count() > 1 ? Math.floorMod(call.integer(1), 4) : 1; turns > 0; turns--) {
      array =
          flipped(
              call,
              permuted(
                  call,
                  array,
                  IntStream.range(0, array.dims().rank())
                      .map(axis -> axis < 2 ? 1 - axis : axis)
                      .toArray()),
              0);
    }
    return array;
  }

  private static Datum circshift(BuiltinCall call) {
    Grid array = call.grid(0);
    int[] shifts = call.count() > 2 ? new int[] {call.integer(1)} : call.integers(1);
    for (int index = 0; index < shifts.length; index++) {
      int axis =
          call.count() > 2
              ? axis(call, 2)
              : shifts.length == 1 ? array.dims().leadingAxis() : index;
      int extent = array.dims().extent(axis);
      long shift = shifts[index];
      array = along(call.in(), array, axis, extent, at -> Math.floorMod(at - shift, extent));
    }
    return array;
  }
}
