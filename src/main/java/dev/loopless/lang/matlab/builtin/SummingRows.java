package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SQRT;

import dev.loopless.front.math.Decompositions;
import dev.loopless.front.math.Formula;
import dev.loopless.front.math.Products;
import dev.loopless.front.math.Reductions;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.scalar.ScalarOp;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Sums, products and statistics along a dimension. */
final class SummingRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          row(
              "sum(A, dim?, options...)",
              "The sums along the first dimension that is not 1, along `dim`, or of `'all'`. Takes `'omitnan'`.",
              call -> total(call, ADD)),
          row("prod(A, dim?, options...)", "The products, likewise.", call -> total(call, MUL)),
          row(
              "cumsum(A, dim?, options...)",
              "The running sums. Takes `'reverse'`.",
              call -> running(call, (a, b) -> step(call, ADD, a, b))),
          row(
              "cumprod(A, dim?, options...)",
              "The running products.",
              call -> running(call, (a, b) -> step(call, MUL, a, b))),
          row(
              "cummax(A, dim?, options...)",
              "The running maxima.",
              call -> running(call, (a, b) -> ExtremeRows.better(a, b, true))),
          row(
              "cummin(A, dim?, options...)",
              "The running minima.",
              call -> running(call, (a, b) -> ExtremeRows.better(a, b, false))),
          row(
              "any(A, dim?)",
              "Whether some element is neither zero nor NaN.",
              call ->
                  truth(
                      call,
                      x -> (x.matrix().dtype().isFloat() ? x.abs().above(0) : truths(x)).any())),
          row(
              "all(A, dim?)",
              "Whether no element is zero.",
              call -> truth(call, x -> truths(x).all())),
          row(
              "nnz(A)",
              "How many elements are not zero.",
              call ->
                  Numbers.of(
                      call.algebra(),
                      Reductions.sum(
                          call.algebra(), Casts.truths(call.algebra(), call.numbers(0).data())))),
          row(
              "mean(A, dim?, options...)",
              "The means. Takes `'all'` and `'omitnan'`.",
              SummingRows::mean),
          row(
              "rms(A, dim?)",
              "The roots of the mean squares.",
              call ->
                  Lines.reduced(OptionWords.of(call, 1, 2, "all"), 1)
                      .mapFloats(1, x -> x.times(x).sum().plus(0).over(x.size()).apply(SQRT))),
          row(
              "var(A, w?, dim?)",
              "The variances: over `n - 1`, or over `n` if `w` is 1.",
              call -> variance(call, x -> x)),
          row("std(A, w?, dim?)", "Their roots.", call -> variance(call, x -> x.apply(SQRT))),
          row(
              "cov(A, B?, w?)",
              "The covariance of the columns of `A`, or of two arrays.",
              SummingRows::covariance),
          row(
              "corrcoef(A, B?)",
              "The correlation coefficients of the same.",
              call -> {
                Datum covariance = covariance(call);
                Datum spread = call.builtin("sqrt", call.builtin("diag", covariance));
                return call.builtin(
                    "rdivide",
                    covariance,
                    call.builtin("times", spread, call.builtin("transpose", spread)));
              }),
          row(
              "polyarea(x, y)",
              "The area of a polygon, given vectors of its corners' coordinates.",
              call -> {
                Formula x = call.vector(0);
                Formula y = call.vector(1);
                int n = x.size();
                if (y.size() != n) {
                  throw call.in().error("polyarea needs as many x as y");
                }
                Formula strips =
                    x.column(
                        n,
                        at ->
                            x.entry((at + 1) % n)
                                .minus(x.entry(at))
                                .times(y.entry((at + 1) % n).plus(y.entry(at))));
                return call.floats(strips.sum().abs().over(2).matrix());
              }),
          row("dot(A, B, dim?)", "The sums of products.", SummingRows::dot),
          row(
              "cross(A, B, dim?)",
              "The cross products. That of a row and a column is a row.",
              SummingRows::cross),
          row(
              "vecnorm(A, p?, dim?)",
              "The `p`-norm of each line.",
              call ->
                  Lines.reduced(OptionWords.of(call, 1, 3), 2)
                      .mapFloats(1, x -> vectorNorm(x, call.has(1) ? call.scalar(1) : 2))),
          row(
              "norm(A, p?)",
              "The `p`-norm of a vector, the operator norm of a matrix, or with `'fro'` the 2-norm of all elements.",
              SummingRows::norm));

  private SummingRows() {}

  /** Integers saturate at each step. */
  private static Formula step(BuiltinCall call, ScalarOp op, Formula a, Formula b) {
    NumberClass type = call.numbers(0).type();
    return !type.isInteger()
        ? a.floats().apply(op, b)
        : a.of(
            ((Numbers)
                    call.builtin(
                        op == ADD ? "plus" : "times",
                        Numbers.of(a.matrix(), type),
                        Numbers.of(b.matrix(), type)))
                .data());
  }

  private static Numbers total(BuiltinCall call, ScalarOp op) {
    OptionWords options = OptionWords.of(call, 1, 2, "all", "omitnan", "includenan");
    NumberClass type = NumberClass.ofArithmetic(call.in(), List.of(call.numbers(0)));
    Formula neutral = call.formula(call.algebra().real(op == ADD ? 0 : 1));
    return Lines.reduced(options, 1)
        .map(
            1,
            type,
            line -> {
              Formula terms = options.has("omitnan") ? line.isNaN().choose(neutral, line) : line;
              if (type.isInteger() && line.size() > 0) {
                return line.running((a, b) -> step(call, op, a, b)).entry(line.size() - 1);
              }
              return op == ADD
                  ? terms.sum()
                  : line.of(
                      Reductions.fold(
                          call.algebra(),
                          MUL,
                          Multiplying.keepingNaN(call.algebra(), List.of(terms.matrix())).get(0),
                          neutral.matrix()));
            });
  }

  private static Numbers running(BuiltinCall call, BinaryOperator<Formula> step) {
    OptionWords options = OptionWords.of(call, 1, 2, "forward", "reverse");
    Lines lines = Lines.along(options.call(), call.numbers(0), 1);
    return lines.map(
        lines.length(),
        NumberClass.ofArithmetic(call.in(), List.of(call.numbers(0))),
        line ->
            options.has("reverse") ? line.reversed().running(step).reversed() : line.running(step));
  }

  private static Numbers truth(BuiltinCall call, UnaryOperator<Formula> reduction) {
    return Lines.reduced(OptionWords.of(call, 1, 2, "all"), 1)
        .map(1, NumberClass.LOGICAL, reduction);
  }

  private static Formula truths(Formula x) {
    return x.of(Casts.truths(x.algebra(), x.matrix()));
  }

  private static Numbers mean(BuiltinCall call) {
    OptionWords options = OptionWords.of(call, 1, 2, "all", "omitnan", "includenan");
    return Lines.reduced(options, 1)
        .mapFloats(
            1,
            x ->
                options.has("omitnan")
                    ? x.isNaN().choose(x.of(0), x).sum().over(x.is(x).sum())
                    : x.sum().over(x.size()));
  }

  /** What the sum of so many squares is divided by, as an argument says. */
  private static int degreesOfFreedom(BuiltinCall call, int weight, int count) {
    if (call.has(weight)
        && (!call.get(weight).dims().isScalar()
            || (call.scalar(weight) != 0 && call.scalar(weight) != 1))) {
      throw call.unknownOption(weight);
    }
    return count <= 1 || (call.has(weight) && call.scalar(weight) == 1) ? count : count - 1;
  }

  private static Formula centred(Formula x) {
    return x.minus(x.sum().over(x.size()));
  }

  private static Numbers variance(BuiltinCall call, UnaryOperator<Formula> then) {
    OptionWords options = OptionWords.of(call, 1, 3, "all");
    return Lines.reduced(options, 2)
        .mapFloats(
            1,
            x ->
                then.apply(
                    centred(x)
                        .times(centred(x))
                        .sum()
                        .over(degreesOfFreedom(options.call(), 1, x.size()))));
  }

  private static Numbers covariance(BuiltinCall call) {
    Algebra algebra = call.algebra();
    boolean isPair = call.count() == 3 || (call.count() == 2 && !call.get(1).dims().isScalar());
    List<Formula> columns =
        isPair
            ? List.of(call.column(0), call.column(1))
            : Lines.along(call, call.floats(call.matrix(0)), 3).each();
    int count = columns.isEmpty() ? 0 : columns.get(0).size();
    if (count == 0 || columns.get(columns.size() - 1).size() != count) {
      throw algebra.error("cov needs equally many observations of each variable, and at least one");
    }
    Matrix x =
        Concatenation.join(
            algebra,
            List.of(columns.stream().map(column -> centred(column).matrix()).toList()),
            columns.size());
    return call.floats(
        call.formula(Products.product(algebra, List.of(algebra.transpose(x), x)))
            .over(degreesOfFreedom(call, isPair ? 2 : 1, count))
            .matrix());
  }

  private static boolean areVectors(BuiltinCall call) {
    return call.count() == 2
        && call.get(0).dims().isVector()
        && call.get(1).dims().isVector()
        && call.get(0).dims().count() == call.get(1).dims().count();
  }

  /** A function of each line of the first argument and the same line of the second. */
  private static Numbers paired(Lines lines, int length, BinaryOperator<Matrix> function) {
    BuiltinCall call = lines.call();
    if (!call.get(0).dims().equals(call.get(1).dims())) {
      throw call.in()
          .error(
              call.name()
                  + " needs equal sizes, but these are "
                  + call.get(0).dims()
                  + " and "
                  + call.get(1).dims());
    }
    Iterator<Formula> others = lines.of(call.numbers(1)).each().iterator();
    return lines.mapFloats(
        length, line -> line.of(function.apply(line.matrix(), others.next().floats().matrix())));
  }

  private static Numbers dot(BuiltinCall call) {
    BinaryOperator<Matrix> dot = (a, b) -> Products.dot(call.algebra(), a, b);
    return areVectors(call)
        ? call.floats(dot.apply(call.column(0).matrix(), call.column(1).matrix()))
        : paired(Lines.reduced(OptionWords.of(call, 2, 3), 2), 1, dot);
  }

  private static Numbers cross(BuiltinCall call) {
    Algebra algebra = call.algebra();
    Dims dims = call.get(0).dims();
    Lines lines =
        call.has(2)
            ? Lines.along(call, call.numbers(0), 2)
            : new Lines(
                call,
                call.numbers(0),
                List.of(
                    IntStream.range(0, dims.rank())
                        .filter(axis -> dims.extent(axis) == 3)
                        .findFirst()
                        .orElse(0)));
    if (lines.length() != 3) {
      throw call.in()
          .error("cross needs a dimension of length 3, but this is " + call.get(0).describe());
    } else if (!areVectors(call)) {
      return paired(lines, 3, (a, b) -> Products.cross(algebra, a, b));
    }
    Matrix product = Products.cross(algebra, call.matrix(0), call.matrix(1));
    return call.floats(
        dims.isRow() || call.get(1).dims().isRow() ? algebra.transpose(product) : product);
  }

  private static Formula vectorNorm(Formula x, double p) {
    return x.of(
        p == Double.NEGATIVE_INFINITY
            ? Reductions.fold(x.algebra(), MIN, x.abs().matrix(), x.of(0).matrix())
            : Reductions.norm(x.algebra(), x.matrix(), p));
  }

  private static Numbers norm(BuiltinCall call) {
    String word = call.has(1) ? call.get(1).text().orElse("").toLowerCase(Locale.ROOT) : "";
    double p =
        switch (word) {
          case "" -> call.has(1) ? call.scalar(1) : 2;
          case "fro" -> 2;
          case "inf" -> Double.POSITIVE_INFINITY;
          default -> throw call.unknownOption(1);
        };
    Formula a =
        call.formula(word.equals("fro") ? call.numbers(0).floats(call.algebra()) : call.matrix(0));
    return call.floats(
        word.equals("fro") || a.size() == 0 || call.get(0).dims().isVector()
            ? vectorNorm(a, p).matrix()
            : Decompositions.operatorNorm(call.algebra(), a.matrix(), p));
  }
}
