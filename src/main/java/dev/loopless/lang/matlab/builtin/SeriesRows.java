package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.ATAN2;
import static dev.loopless.scalar.ScalarOp.CEIL;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.COS;
import static dev.loopless.scalar.ScalarOp.HYPOT;
import static dev.loopless.scalar.ScalarOp.SIN;

import dev.loopless.front.math.Formula;
import dev.loopless.front.math.Products;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Differences, integrals and filters of samples, and coordinates. */
final class SeriesRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          row(
              "diff(A, n?, dim?)",
              "The differences of neighbours, taken `n` times.",
              SeriesRows::differences),
          new MatlabBuiltin(
              "[Fx, Fy] = gradient(F, hx?, hy?)",
              "Central differences of a vector or a matrix, with a spacing or coordinates.",
              SeriesRows::gradient),
          row("trapz(x?, y, dim?)", "The integral by trapezoids.", call -> integral(call, false)),
          row("cumtrapz(x?, y, dim?)", "The running integral.", call -> integral(call, true)),
          row(
              "unwrap(P, tolerance?, dim?)",
              "Angles without their jumps by whole turns.",
              SeriesRows::unwrap),
          new MatlabBuiltin(
              "[y, zf] = filter(b, a, x, zi?, dim?)",
              "A rational filter in transposed direct form II.",
              SeriesRows::filter),
          row(
              "conv(u, v, part?)",
              "The convolution: `'full'`, `'same'` or `'valid'`.",
              SeriesRows::convolution),
          row(
              "conv2(A, B, part?)",
              "The same of matrices.",
              call -> call.floats(convolved(call, call.matrix(0), call.matrix(1)))),
          new MatlabBuiltin(
              "[theta, rho, z] = cart2pol(x, y, z?)",
              "Polar or cylindrical coordinates.",
              call -> withHeight(call, c -> c[1].apply(ATAN2, c[0]), c -> c[0].apply(HYPOT, c[1]))),
          new MatlabBuiltin(
              "[x, y, z] = pol2cart(theta, rho, z?)",
              "Back from them.",
              call ->
                  withHeight(
                      call, c -> c[1].times(c[0].apply(COS)), c -> c[1].times(c[0].apply(SIN)))),
          new MatlabBuiltin(
              "[azimuth, elevation, r] = cart2sph(x, y, z)",
              "Spherical coordinates.",
              call ->
                  List.of(
                      coordinate(call, c -> c[1].apply(ATAN2, c[0])),
                      coordinate(call, c -> c[2].apply(ATAN2, c[0].apply(HYPOT, c[1]))),
                      coordinate(call, c -> c[0].apply(HYPOT, c[1]).apply(HYPOT, c[2])))),
          new MatlabBuiltin(
              "[x, y, z] = sph2cart(azimuth, elevation, r)",
              "Back from them.",
              call ->
                  List.of(
                      coordinate(call, c -> c[2].times(c[1].apply(COS)).times(c[0].apply(COS))),
                      coordinate(call, c -> c[2].times(c[1].apply(COS)).times(c[0].apply(SIN))),
                      coordinate(call, c -> c[2].times(c[1].apply(SIN))))));

  private SeriesRows() {}

  private static Numbers differences(BuiltinCall call) {
    Numbers array = call.numbers(0);
    NumberClass type = NumberClass.ofArithmetic(call.in(), List.of(array));
    int order = call.has(1) ? call.integer(1) : 1;
    if (order < 1) {
      throw call.in().error("the order of diff must be positive");
    }
    for (int done = 0; done < order && (done == 0 || !array.dims().isEmpty()); done++) {
      Lines lines = Lines.along(call, Casts.to(call.in(), array, type), 2);
      array =
          array.dims().isScalar() && !call.has(2)
              ? Numbers.zeros(call.algebra(), Dims.EMPTY, type)
              : lines.map(Math.max(0, lines.length() - 1), type, Formula::steps);
    }
    return array;
  }

  /**
   * The places of so many samples, from an argument that is a spacing or a vector. Without it they
   * are 1 apart.
   */
  private static Formula places(BuiltinCall call, int index, int count) {
    Formula counted = call.formula(Numbers.of(call.algebra(), Dims.of(count, 1), at -> at).data());
    Formula given = call.has(index) ? call.vector(index) : counted.of(1);
    if (given.size() != 1 && given.size() != count) {
      throw call.in().error(call.role(index) + " must have one element or " + count);
    }
    return given.size() == 1 ? counted.times(given) : given;
  }

  private static List<Numbers> gradient(BuiltinCall call) {
    Numbers f = call.floats(call.matrix(0));
    boolean isVector = f.dims().isVector();
    if (isVector
        ? call.outputs() > 1 || call.count() > 2
        : call.count() == 2 && !call.get(1).dims().isScalar()) {
      throw call.in().error("gradient has one spacing and one output for each dimension");
    }
    return IntStream.range(0, Math.max(1, call.outputs()))
        .mapToObj(
            output -> {
              Lines lines =
                  new Lines(call, f, List.of(isVector ? f.dims().leadingAxis() : 1 - output));
              int n = lines.length();
              UnaryOperator<Formula> spans =
                  v ->
                      v.column(
                          n,
                          at ->
                              v.entry(Math.min(at + 1, n - 1)).minus(v.entry(Math.max(at - 1, 0))));
              Formula widths = spans.apply(places(call, call.count() == 3 ? 1 + output : 1, n));
              return lines.mapFloats(
                  n, line -> n == 1 ? line.of(0) : spans.apply(line).over(widths));
            })
        .toList();
  }

  private static Numbers integral(BuiltinCall call, boolean isRunning) {
    boolean hasPlaces = call.count() == 3 || (call.count() == 2 && !call.get(1).dims().isScalar());
    BuiltinCall samples = call.with(call.from(hasPlaces ? 1 : 0));
    Lines lines =
        isRunning
            ? Lines.along(samples, samples.numbers(0), 1)
            : Lines.reduced(OptionWords.of(samples, 1, 2), 1);
    int n = lines.length();
    Formula widths = places(call, hasPlaces ? 0 : call.count(), n).steps();
    return lines.map(
        isRunning ? n : 1,
        call.floatClass(),
        y -> {
          Formula areas =
              y.slice(1, widths.size())
                  .floats()
                  .plus(y.slice(0, widths.size()))
                  .times(widths)
                  .times(0.5);
          return isRunning
              ? y.column(n, at -> at == 0 ? y.of(0) : areas.entry(at - 1)).running(Formula::plus)
              : areas.sum();
        });
  }

  /** Samples that are not finite stay, and do not count as neighbours. */
  private static Numbers unwrap(BuiltinCall call) {
    Lines lines = Lines.along(call, call.numbers(0), 2);
    return lines.mapFloats(
        lines.length(),
        angles -> {
          Formula previous = angles.entry(0);
          List<Formula> turns = new ArrayList<>(List.of(angles.of(0)));
          for (int at = 1; at < angles.size(); at++) {
            Formula jump = angles.entry(at).minus(previous);
            Formula counts =
                jump.isFinite()
                    .and((call.has(1) ? call.one(1) : jump.of(Math.PI)).apply(CMPLE, jump.abs()));
            turns.add(
                turns
                    .get(at - 1)
                    .plus(
                        counts.choose(
                            jump.abs().over(2 * Math.PI).minus(0.5).apply(CEIL).times(jump.side()),
                            jump.of(0))));
            previous = angles.entry(at).isFinite().choose(angles.entry(at), previous);
          }
          return angles.minus(angles.column(angles.size(), turns::get).times(2 * Math.PI));
        });
  }

  private static List<Numbers> filter(BuiltinCall call) {
    Algebra algebra = call.algebra();
    int order = Math.max(call.vector(0).size(), call.vector(1).size()) - 1;
    if (call.get(0).dims().isEmpty() || call.get(1).dims().isEmpty()) {
      throw call.in().error("filter needs coefficients");
    }
    Formula lead = call.vector(1).entry(0);
    Formula b = padded(call.vector(0).over(lead), order + 1);
    Formula a = padded(call.vector(1).over(lead), order + 1);
    Lines lines = Lines.along(call, call.numbers(2), 4);
    List<Formula> inputs = lines.each();
    Formula starts =
        call.has(3)
            ? call.column(3)
            : a.of(algebra.zeros(algebra.floatType(), new Shape(order, 1)));
    if ((starts.size() != order
            && (starts.size() != order * inputs.size() || call.get(3).dims().rows() != order))
        || (call.outputs() > 1 && !lines.array().dims().isMatrix())) {
      throw algebra.error(
          "the state of filter must have "
              + order
              + " rows, and a column for each signal of a matrix");
    }
    List<Formula> outputs = new ArrayList<>();
    List<Matrix> ends = new ArrayList<>();
    for (Formula x : inputs) {
      Formula state =
          padded(starts.slice(starts.size() == order ? 0 : order * ends.size(), order), order + 1);
      List<Formula> y = new ArrayList<>();
      for (int at = 0; at < x.size(); at++) {
        Formula fed = state.plus(b.times(x.entry(at)));
        y.add(fed.entry(0));
        state = padded(fed.slice(1, order).minus(a.slice(1, order).times(fed.entry(0))), order + 1);
      }
      outputs.add(x.column(x.size(), y::get));
      ends.add(state.slice(0, order).matrix());
    }
    return List.of(
        lines.joined(outputs, lines.length(), call.floatClass()),
        call.floats(
            algebra.table(
                algebra.shape(order, ends.size()),
                algebra.floatType(),
                at -> ends.get(at / order).cell(at % order))));
  }

  private static Formula padded(Formula v, int length) {
    return v.of(v.algebra().pick(new Shape(length, 1), v.matrix(), at -> at < v.size() ? at : -1));
  }

  /** A full result lies as the longer vector does, and a part as the first. */
  private static Numbers convolution(BuiltinCall call) {
    Matrix u = call.vector(0).matrix();
    Matrix v = call.vector(1).matrix();
    Matrix w = convolved(call, u, v);
    boolean isFull = call.count() == 2 || call.text(2).equalsIgnoreCase("full");
    return call.floats(
        call.get(isFull && u.size() <= v.size() ? 1 : 0).dims().isRow()
            ? call.algebra().transpose(w)
            : w);
  }

  private static Matrix convolved(BuiltinCall call, Matrix a, Matrix b) {
    Algebra algebra = call.algebra();
    OptionWords options = OptionWords.of(call, 2, 2, "full", "same", "valid");
    if (a.size() == 0 || b.size() == 0) {
      throw algebra.error(call.name() + " of an empty array is not supported");
    }
    Shape signal = a.shape();
    Shape taps = b.shape();
    IntUnaryOperator skipped = n -> options.has("same") ? n / 2 : options.has("valid") ? n - 1 : 0;
    IntUnaryOperator growth = n -> options.has("same") ? 0 : options.has("valid") ? 1 - n : n - 1;
    Shape shape =
        algebra.shape(
            Math.max(0, signal.rows() + growth.applyAsInt(taps.rows())),
            Math.max(0, signal.cols() + growth.applyAsInt(taps.cols())));
    return algebra.reshape(
        call.formula(a)
            .column(
                shape.size(),
                at ->
                    call.formula(
                        Products.dot(
                            algebra,
                            b,
                            algebra.pick(
                                taps,
                                a,
                                tap -> {
                                  int row =
                                      shape.row(at)
                                          + skipped.applyAsInt(taps.rows())
                                          - taps.row(tap);
                                  int col =
                                      shape.col(at)
                                          + skipped.applyAsInt(taps.cols())
                                          - taps.col(tap);
                                  return row < 0
                                          || row >= signal.rows()
                                          || col < 0
                                          || col >= signal.cols()
                                      ? -1
                                      : signal.entry(row, col);
                                }))))
            .matrix(),
        shape);
  }

  private static Numbers coordinate(BuiltinCall call, Function<Formula[], Formula> function) {
    return Pointwise.arithmetic(
        call.in(),
        call.allNumbers(),
        data ->
            function.apply(Stream.of(data).map(call::formula).toArray(Formula[]::new)).matrix());
  }

  private static List<Datum> withHeight(
      BuiltinCall call, Function<Formula[], Formula> first, Function<Formula[], Formula> second) {
    if (call.outputs() > call.count()) {
      throw call.in().error("the third output of " + call.name() + " needs a third argument");
    }
    BuiltinCall plane = call.with(call.arguments().subList(0, 2));
    return List.of(coordinate(plane, first), coordinate(plane, second), call.get(call.count() - 1));
  }
}
