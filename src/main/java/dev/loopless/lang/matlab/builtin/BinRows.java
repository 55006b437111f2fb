package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.CMPLE;

import dev.loopless.front.math.Formula;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Built-ins that sort numbers into regions or bins. */
final class BinRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          new MatlabBuiltin(
              "[in, on] = inpolygon(x, y, xv, yv)",
              "Whether each point is within one polygon, by its winding number, or exactly on its edge. The call fails if a vertex is NaN.",
              BinRows::inPolygon),
          new MatlabBuiltin(
              "[counts, bins] = histc(v, edges)",
              "How many elements of a vector lie from each rising edge up to the next, and the bin of each.",
              BinRows::histogram),
          row(
              "accumarray(subscripts, values, size?)",
              "The sum of the values for each row of known subscripts.",
              BinRows::accumulated));

  private BinRows() {}

  private static List<Numbers> inPolygon(BuiltinCall call) {
    Formula x = call.column(0);
    Formula y = call.column(1);
    Formula xv = call.vector(2);
    Formula yv = call.vector(3);
    if (!call.dims(0).equals(call.dims(1)) || xv.size() != yv.size()) {
      throw call.in().error("the coordinates of inpolygon must agree in size");
    }
    call.in()
        .raiseIf(
            xv.isNaN().or(yv.isNaN()).any().matrix(),
            "",
            "inpolygon is not supported with loops that NaN separates");
    Formula turns = x.of(call.algebra().zeros(call.algebra().floatType(), x.matrix().shape()));
    Formula isOn = turns.is(1);
    for (int from = 0; from < xv.size(); from++) {
      int to = (from + 1) % xv.size();
      Formula x0 = xv.entry(from).minus(x);
      Formula y0 = yv.entry(from).minus(y);
      Formula x1 = xv.entry(to).minus(x);
      Formula y1 = yv.entry(to).minus(y);
      // Comparing the two products keeps a fused multiply-add from hiding that they are equal.
      Formula left = x0.times(y1);
      Formula right = x1.times(y0);
      Formula rises = y0.apply(CMPLE, 0).and(y1.above(0)).and(right.below(left));
      Formula falls = y1.apply(CMPLE, 0).and(y0.above(0)).and(left.below(right));
      turns = turns.plus(rises.floats()).minus(falls.floats());
      isOn = isOn.or(left.is(right).and(x0.times(x1).plus(y0.times(y1)).apply(CMPLE, 0)));
    }
    return Stream.of(turns.is(0).not().or(isOn), isOn)
        .map(
            truths ->
                Numbers.of(truths.matrix(), NumberClass.LOGICAL).reshaped(call.in(), call.dims(0)))
        .toList();
  }

  private static List<Numbers> histogram(BuiltinCall call) {
    Formula v = call.vector(0);
    Formula edges = call.vector(1);
    if (v.size() == 0 || edges.size() == 0) {
      throw call.unknownOption(v.size() == 0 ? 0 : 1);
    }
    Formula last = edges.entry(edges.size() - 1);
    Formula bins =
        v.column(
            v.size(),
            at ->
                v.entry(at)
                    .apply(CMPLE, last)
                    .floats()
                    .times(edges.apply(CMPLE, v.entry(at)).floats().sum()));
    Formula counts = v.column(edges.size(), at -> bins.is(at + 1).floats().sum());
    return List.of(
        Numbers.of(call.algebra(), counts.matrix())
            .reshaped(
                call.in(),
                call.dims(0).isRow() ? Dims.of(1, edges.size()) : Dims.of(edges.size(), 1)),
        Numbers.of(call.algebra(), bins.matrix()).reshaped(call.in(), call.dims(0)));
  }

  private static Datum accumulated(BuiltinCall call) {
    Numbers subscripts = call.numbers(0);
    Dims dims = subscripts.dims();
    if (!dims.isMatrix() || dims.isEmpty() || dims.cols() > 2) {
      throw call.unknownOption(0);
    } else if (call.numbers(1).type() != NumberClass.DOUBLE
        && call.numbers(1).type() != NumberClass.SINGLE) {
      throw call.unknownOption(1);
    }
    Dims column = Dims.of(dims.rows(), 1);
    List<Datum> arguments =
        new ArrayList<>(
            List.of(
                subscripts.rearranged(call.in(), column, at -> at),
                dims.cols() == 1
                    ? call.number(1)
                    : subscripts.rearranged(call.in(), column, at -> dims.rows() + at),
                call.get(1)));
    if (call.has(2)) {
      int[] size = call.integers(2);
      if (size.length != 2 || (dims.cols() == 1 && size[1] != 1)) {
        throw call.unknownOption(2);
      }
      IntStream.of(size).mapToObj(call::number).forEach(arguments::add);
    }
    call.known(0);
    return call.builtin("sparse", arguments.toArray(Datum[]::new));
  }
}
