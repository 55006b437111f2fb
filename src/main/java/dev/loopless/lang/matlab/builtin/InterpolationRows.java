package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;

import dev.loopless.front.math.Formula;
import dev.loopless.front.math.Interpolant;
import dev.loopless.front.value.Concatenation;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.matrix.Values;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Lookups in tables. */
final class InterpolationRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          row(
              "interp1(x?, v, xq, method?, outside?)",
              "Interpolates a vector or each column: `'linear'`, `'nearest'`, `'previous'`, `'next'`, `'pchip'` or `'spline'`. Outside, the last two go on and the others give NaN, unless `'extrap'` or a number follows. Places of run time must rise or fall, or the call fails.",
              InterpolationRows::alongLine),
          cubic("pchip", Interpolant.Method.PCHIP),
          cubic("spline", Interpolant.Method.SPLINE),
          row(
              "interp2(X?, Y?, V, Xq, Yq, method?, outside?)",
              "Interpolates a matrix on a grid: `'linear'` or `'nearest'`.",
              InterpolationRows::onGrid));

  private InterpolationRows() {}

  private static MatlabBuiltin cubic(String name, Interpolant.Method method) {
    return row(
        name + "(x, v, xq?)",
        "`interp1` of a vector by `'" + name + "'`, or without `xq` the pieces for `ppval`.",
        call -> {
          if (call.vector(0).size() != call.vector(1).size()) {
            throw call.unknownOption(1);
          }
          Axis axis = axis(call, call.vector(0), call.vector(1).size(), method);
          Datum pieces =
              PolynomialRows.piecewise(
                  call,
                  axis.interpolant.places(),
                  Concatenation.join(
                      call.algebra(),
                      List.of(
                          axis.interpolant.cubics(axis.ordered.apply(call.vector(1))).stream()
                              .map(Formula::matrix)
                              .toList()),
                      4));
          return call.count() == 2 ? pieces : call.builtin("ppval", pieces, call.get(2));
        });
  }

  /** How many arguments come before the method. */
  private static int dataCount(BuiltinCall call) {
    return (int) call.arguments().stream().takeWhile(each -> each.text().isEmpty()).count();
  }

  private static Interpolant.Method method(BuiltinCall call, int index) {
    String word = index < call.count() ? call.text(index) : "linear";
    return Stream.of(Interpolant.Method.values())
        .filter(each -> each.name().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(() -> call.unknownOption(index));
  }

  /** Places in rising order, and what brings their samples into that order. */
  private record Axis(Interpolant interpolant, UnaryOperator<Formula> ordered) {}

  private static Axis axis(BuiltinCall call, Formula given, int count, Interpolant.Method method) {
    Formula x = given.of(call.algebra().plain(given.matrix()));
    if (x.size() != count || count < 2) {
      throw call.in().error(call.name() + " needs a place for each sample, and at least two");
    }
    UnaryOperator<Formula> ordered;
    if (x.matrix().isConstant()) {
      Values order =
          Objects.requireNonNull(
              call.algebra().known(Sorted.of(List.of(x), List.of(1), true).order().matrix()));
      ordered =
          v ->
              v.of(
                  call.algebra()
                      .pick(
                          v.matrix().shape(),
                          call.algebra().plain(v.matrix()),
                          at -> (int) order.number(at) - 1));
    } else {
      ordered = v -> x.entry(1).below(x.entry(0)).choose(v.reversed(), v);
    }
    call.in()
        .raiseIf(
            ordered.apply(x).steps().above(0).all().not().matrix(),
            "",
            "the places of "
                + call.name()
                + " must be distinct, and unless they are known at compile time must rise or fall");
    return new Axis(new Interpolant(ordered.apply(x), method), ordered);
  }

  private static Formula counted(BuiltinCall call, int count) {
    return call.formula(Numbers.of(call.algebra(), Dims.of(count, 1), at -> at + 1).data());
  }

  private static Numbers alongLine(BuiltinCall call) {
    int data = dataCount(call);
    if (data < 2 || data > 3 || call.count() > data + 2) {
      throw call.unknownOption(call.count() - 1);
    }
    Interpolant.Method method = method(call, data);
    boolean hasOutside = call.count() == data + 2;
    boolean goesOn = hasOutside ? call.get(data + 1).text().isPresent() : method.isCubic();
    if (hasOutside && goesOn && !call.text(data + 1).equals("extrap")) {
      throw call.unknownOption(data + 1);
    }
    Numbers table = call.floats(call.matrix(data - 2));
    Lines columns = Lines.along(call, table, call.count());
    Axis axis =
        axis(
            call,
            data == 3 ? call.vector(0) : counted(call, columns.length()),
            columns.length(),
            method);
    Formula queries = call.column(data - 1);
    Formula outside = hasOutside && !goesOn ? call.one(data + 1) : queries.of(Double.NaN);
    Numbers found =
        columns.mapFloats(
            queries.size(),
            samples -> {
              UnaryOperator<Formula> curve = axis.interpolant.through(axis.ordered.apply(samples));
              return queries.column(
                  queries.size(),
                  at ->
                      goesOn
                          ? curve.apply(queries.entry(at))
                          : axis.interpolant
                              .covers(queries.entry(at))
                              .choose(curve.apply(queries.entry(at)), outside));
            });
    Dims asked = call.get(data - 1).dims();
    return table.dims().isVector()
        ? found.reshaped(call.in(), asked)
        : asked.isVector()
            ? found
            : found.reshaped(call.in(), asked.with(asked.rank(), table.dims().cols()));
  }

  /** The places along an axis of the table, from a vector or from a matrix of {@code meshgrid}. */
  private static Formula gridLine(BuiltinCall call, int index, int axis) {
    return call.get(index).dims().isVector()
        ? call.vector(index)
        : new Lines(call, call.floats(call.matrix(index)), List.of(axis))
            .each().stream().findFirst().orElseThrow(() -> call.unknownOption(index));
  }

  private static Numbers onGrid(BuiltinCall call) {
    int data = dataCount(call);
    Interpolant.Method method = method(call, data);
    if ((data != 3 && data != 5)
        || call.count() > data + 2
        || (method != Interpolant.Method.LINEAR && method != Interpolant.Method.NEAREST)) {
      throw call.unknownOption(Math.min(data, call.count() - 1));
    }
    Numbers given = call.floats(call.matrix(data - 3));
    int rows = given.dims().rows();
    int cols = given.dims().cols();
    Axis across = axis(call, data == 5 ? gridLine(call, 0, 1) : counted(call, cols), cols, method);
    Axis down = axis(call, data == 5 ? gridLine(call, 1, 0) : counted(call, rows), rows, method);
    Numbers upright = new Lines(call, given, List.of(0)).mapFloats(rows, down.ordered);
    Formula table =
        call.formula(new Lines(call, upright, List.of(1)).mapFloats(cols, across.ordered).data());
    Formula outside = call.count() == data + 2 ? call.one(data + 1) : table.of(Double.NaN);
    Dims dims = Pointwise.meet(call.in(), call.get(data - 2).dims(), call.get(data - 1).dims());
    Formula xs =
        call.formula(Pointwise.expanded(call.in(), call.numbers(data - 2), dims).data()).floats();
    Formula ys =
        call.formula(Pointwise.expanded(call.in(), call.numbers(data - 1), dims).data()).floats();
    return call.floats(
            xs.column(
                    xs.size(),
                    at -> {
                      Formula x = xs.entry(at);
                      Formula y = ys.entry(at);
                      Formula i = down.interpolant.interval(y);
                      Formula j = across.interpolant.interval(x);
                      IntFunction<Formula> corner =
                          offset ->
                              Interpolant.read(
                                  table.slice(offset, table.size() - rows - 1),
                                  j.times(rows).plus(i));
                      IntFunction<Formula> side =
                          offset ->
                              down.interpolant.between(
                                  y, i, corner.apply(offset), corner.apply(offset + 1));
                      return across
                          .interpolant
                          .covers(x)
                          .and(down.interpolant.covers(y))
                          .choose(
                              across.interpolant.between(x, j, side.apply(0), side.apply(rows)),
                              outside);
                    })
                .matrix())
        .reshaped(call.in(), dims);
  }
}
