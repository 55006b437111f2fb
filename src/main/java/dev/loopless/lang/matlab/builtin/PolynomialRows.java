package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;

import dev.loopless.front.math.Decompositions;
import dev.loopless.front.math.Formula;
import dev.loopless.front.math.Interpolant;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Polynomials, whole or in pieces. Their coefficients start with the highest power. */
final class PolynomialRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          row(
              "polyval(p, x)",
              "A polynomial at each element, by Horner's rule.",
              call ->
                  EntryRows.unary(
                      call,
                      Casts.to(call.in(), call.numbers(1), call.floatClass()),
                      x -> horner(call.vector(0), x))),
          row(
              "polyfit(x, y, n)",
              "The polynomial of a degree that fits best.",
              PolynomialRows::fit),
          row(
              "polyder(p)",
              "The derivative of a polynomial, without leading zeros that are known.",
              PolynomialRows::derivative),
          row(
              "polyint(p, constant?)",
              "Its integral.",
              call -> {
                Formula p = call.vector(0);
                return asRow(
                    call,
                    p.column(
                        p.size() + 1,
                        at ->
                            at < p.size()
                                ? p.entry(at).over(p.size() - at)
                                : call.has(1) ? call.one(1) : p.of(0)));
              }),
          row(
              "poly(roots)",
              "The polynomial with a vector of roots.",
              call -> {
                Formula roots = call.vector(0);
                return IntStream.range(0, roots.size())
                    .<Datum>mapToObj(
                        root ->
                            asRow(
                                call,
                                roots.column(
                                    2, at -> at == 0 ? roots.of(1) : roots.entry(root).negated())))
                    .reduce(
                        call.floats(roots.of(1).matrix()),
                        (p, factor) -> call.builtin("conv", p, factor));
              }),
          row(
              "mkpp(breaks, coefficients)",
              "A piecewise polynomial with scalar values, and a row of coefficients for each piece.",
              call -> piecewise(call, call.vector(0), call.matrix(1))),
          new MatlabBuiltin(
              "[breaks, coefficients, pieces, order, dimension] = unmkpp(pp)",
              "Its parts.",
              call ->
                  Stream.of("breaks", "coefs", "pieces", "order", "dim")
                      .map(name -> part(call, name))
                      .toList()),
          row("ppval(pp, x)", "Its value at each element.", PolynomialRows::valueOfPieces));

  private PolynomialRows() {}

  private static Numbers asRow(BuiltinCall call, Formula column) {
    return call.floats(call.algebra().transpose(column.matrix()));
  }

  private static Formula horner(Formula p, Formula x) {
    return IntStream.range(0, p.size())
        .mapToObj(p::entry)
        .reduce((sum, next) -> sum.times(x).plus(next))
        .orElse(x.of(0));
  }

  private static Numbers fit(BuiltinCall call) {
    Formula x = call.column(0);
    int degree = call.integer(2);
    if (degree < 0 || degree >= x.size() || x.size() != call.column(1).size()) {
      throw call.algebra().error("polyfit needs as many x as y, and more than its degree");
    }
    List<Matrix> powers =
        new ArrayList<>(
            Stream.iterate(x.column(x.size(), at -> x.of(1)), x::times)
                .limit(degree + 1)
                .map(Formula::matrix)
                .toList());
    Collections.reverse(powers);
    Matrix vandermonde = Concatenation.join(call.algebra(), List.of(powers), powers.size());
    return asRow(
        call, x.of(Decompositions.fit(call.algebra(), vandermonde, call.column(1).matrix())));
  }

  private static Numbers derivative(BuiltinCall call) {
    Formula given = call.vector(0);
    Formula p = given.of(call.algebra().plain(given.matrix()));
    int zeros =
        (int)
            IntStream.range(0, p.size())
                .mapToObj(p::entry)
                .takeWhile(c -> c.matrix().isConstant() && c.is(0).matrix().cell(0).bits() != 0)
                .count();
    int degree = p.size() - zeros - 1;
    return asRow(
        call,
        degree < 1 ? p.of(0) : p.column(degree, at -> p.entry(zeros + at).times(degree - at)));
  }

  static Container piecewise(BuiltinCall call, Formula breaks, Matrix coefficients) {
    if (coefficients.shape().rows() != breaks.size() - 1 || coefficients.size() == 0) {
      throw call.unknownOption(1);
    }
    return new Container(
        Container.Kind.struct(List.of("form", "breaks", "coefs", "pieces", "order", "dim")),
        Dims.SCALAR,
        List.of(
            Numbers.chars("pp"),
            asRow(call, breaks),
            call.floats(coefficients),
            call.number(coefficients.shape().rows()),
            call.number(coefficients.shape().cols()),
            call.number(1)));
  }

  private static Datum part(BuiltinCall call, String name) {
    Container pp = Container.as(Container.Sort.STRUCT, call.get(0));
    if (pp == null || !pp.dims().isScalar() || !pp.hasField(name)) {
      throw call.unknownOption(0);
    }
    return pp.field(0, name);
  }

  private static Numbers valueOfPieces(BuiltinCall given) {
    BuiltinCall call =
        given.with(List.of(part(given, "breaks"), part(given, "coefs"), given.get(1)));
    Formula breaks = call.formula(call.algebra().plain(call.vector(0).matrix()));
    Formula table = call.formula(call.algebra().plain(call.matrix(1)));
    int pieces = breaks.size() - 1;
    if (pieces < 1 || table.matrix().shape().rows() != pieces) {
      throw call.algebra().error("ppval is supported for pieces with scalar values");
    }
    Formula places = call.column(2);
    return call.floats(
            places
                .column(
                    places.size(),
                    at -> {
                      Formula piece =
                          new Interpolant(breaks, Interpolant.Method.PREVIOUS)
                              .interval(places.entry(at));
                      return horner(
                          table.column(
                              table.size() / pieces,
                              power ->
                                  Interpolant.read(table.slice(power * pieces, pieces), piece)),
                          places.entry(at).minus(Interpolant.read(breaks.slice(0, pieces), piece)));
                    })
                .matrix())
        .reshaped(call.in(), call.get(2).dims());
  }
}
