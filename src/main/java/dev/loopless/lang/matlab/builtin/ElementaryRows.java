package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.EntryRows.binary;
import static dev.loopless.lang.matlab.builtin.EntryRows.test;
import static dev.loopless.lang.matlab.builtin.EntryRows.unary;
import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.ACOS;
import static dev.loopless.scalar.ScalarOp.ASIN;
import static dev.loopless.scalar.ScalarOp.ATAN;
import static dev.loopless.scalar.ScalarOp.ATAN2;
import static dev.loopless.scalar.ScalarOp.CEIL;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.COS;
import static dev.loopless.scalar.ScalarOp.COSH;
import static dev.loopless.scalar.ScalarOp.EXP;
import static dev.loopless.scalar.ScalarOp.EXPM1;
import static dev.loopless.scalar.ScalarOp.HYPOT;
import static dev.loopless.scalar.ScalarOp.LOG;
import static dev.loopless.scalar.ScalarOp.LOG1P;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.REM;
import static dev.loopless.scalar.ScalarOp.ROUND;
import static dev.loopless.scalar.ScalarOp.SIN;
import static dev.loopless.scalar.ScalarOp.SINH;
import static dev.loopless.scalar.ScalarOp.SQRT;
import static dev.loopless.scalar.ScalarOp.TAN;
import static dev.loopless.scalar.ScalarOp.TANH;

import dev.loopless.front.math.Formula;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.math.SpecialFunctions;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Trigonometry, exponentials, roots and the like, of each element. */
final class ElementaryRows {
  private static final double DEGREE = Math.PI / 180;

  static final List<MatlabBuiltin> ROWS =
      Stream.of(
              circular("sin", "csc", "sine", SIN, x -> SpecialFunctions.sineOfDegrees(x, 0), ASIN),
              circular(
                  "cos", "sec", "cosine", COS, x -> SpecialFunctions.sineOfDegrees(x, 90), ACOS),
              circular(
                  "tan",
                  "cot",
                  "tangent",
                  TAN,
                  x ->
                      SpecialFunctions.sineOfDegrees(x, 0)
                          .over(SpecialFunctions.sineOfDegrees(x, 90)),
                  ATAN),
              family(
                  "sinh", "csch", "hyperbolic sine", x -> x.apply(SINH), SpecialFunctions::asinh),
              family(
                  "cosh", "sech", "hyperbolic cosine", x -> x.apply(COSH), SpecialFunctions::acosh),
              family(
                  "tanh",
                  "coth",
                  "hyperbolic tangent",
                  x -> x.apply(TANH),
                  SpecialFunctions::atanh),
              List.of(
                  binary(
                      "atan2(y, x)",
                      "The angle of the point `(x, y)`.",
                      (y, x) -> y.apply(ATAN2, x)),
                  binary(
                      "atan2d(y, x)",
                      "That angle in degrees.",
                      (y, x) -> y.apply(ATAN2, x).over(DEGREE)),
                  binary(
                      "hypot(x, y)",
                      "The root of the sum of squares, without overflow.",
                      (x, y) -> x.apply(HYPOT, y)),
                  unary("deg2rad", "Degrees as radians.", x -> x.times(DEGREE)),
                  unary("rad2deg", "Radians as degrees.", x -> x.times(180 / Math.PI)),
                  unary("exp", "The exponential.", x -> x.apply(EXP)),
                  unary("expm1", "`exp(x) - 1`, accurate near zero.", x -> x.apply(EXPM1)),
                  unary("pow2", "`2 .^ x`.", x -> x.of(2).apply(POW, x)),
                  partial("log", "The natural logarithm.", x -> x.apply(LOG)),
                  partial("log1p", "`log(1 + x)`, accurate near zero.", x -> x.apply(LOG1P)),
                  log2(),
                  partial(
                      "log10",
                      "The logarithm to the base 10.",
                      x -> SpecialFunctions.logarithm(x, 10)),
                  unary(
                      "nextpow2",
                      "The least `p` with `2^p >= abs(x)`.",
                      x -> x.is(0).choose(x, SpecialFunctions.logarithm(x.abs(), 2).apply(CEIL))),
                  partial("sqrt", "The square root.", x -> x.apply(SQRT)),
                  neverComplex("realsqrt", SQRT),
                  neverComplex("reallog", LOG),
                  row(
                      "nthroot(x, n)",
                      "The real root.",
                      call ->
                          Pointwise.arithmetic(
                              call.in(),
                              call.allNumbers(),
                              EntryRows.onPair(
                                  call,
                                  (x, n) -> {
                                    call.in()
                                        .raiseIf(
                                            n.apply(REM, 2)
                                                .abs()
                                                .is(1)
                                                .not()
                                                .and(x.below(0))
                                                .any()
                                                .matrix(),
                                            "MATLAB:nthroot:NegXNotOddIntegerN",
                                            "nthroot of a negative number needs an odd n");
                                    return SpecialFunctions.root(x, n);
                                  }))),
                  unary("gamma", "The gamma function, to 13 digits.", SpecialFunctions::gamma),
                  unary("erf", "The error function.", x -> SpecialFunctions.erf(x, false)),
                  unary(
                      "erfc",
                      "`1 - erf(x)`, to 13 digits however small.",
                      x -> SpecialFunctions.erf(x, true)),
                  whole(
                      "abs",
                      "The absolute value, also of a complex `sqrt`.",
                      ComplexResults::magnitude),
                  whole("sign", "-1, 0 or 1.", x -> x.of(ScalarMath.sign(x.algebra(), x.matrix()))),
                  whole(
                      "real",
                      "`x`, or the real part of a complex `sqrt`, `log`, `asin` or `acos`.",
                      ComplexResults::real),
                  whole(
                      "imag",
                      "0, or the imaginary part of one of those. It is NaN for any other complex result.",
                      ComplexResults::imaginary),
                  unary(
                      "angle",
                      "0, or π below zero.",
                      x -> x.below(0).choose(x.of(Math.PI), x.of(0)).onlyIf(x.is(x))),
                  unary(
                      "sinc",
                      "`sin(pi * x) / (pi * x)`, and 1 at 0.",
                      x ->
                          x.is(0)
                              .choose(x.of(1), x.times(Math.PI).apply(SIN).over(x.times(Math.PI)))),
                  whole("conj", "`x`.", x -> x),
                  row(
                      "isreal(x)",
                      "Whether `x` is numbers, of which none is a NaN that stands for a complex one.",
                      call ->
                          call.get(0) instanceof Numbers x
                              ? Numbers.of(
                                  ComplexResults.isReal(call.formula(x.data())).all().matrix(),
                                  NumberClass.LOGICAL)
                              : Numbers.truth(false)),
                  test("isnan", "Where `x` is NaN.", Formula::isNaN),
                  test(
                      "isinf",
                      "Where `x` is infinite.",
                      x -> x.floats().abs().is(Double.POSITIVE_INFINITY)),
                  test("isfinite", "Where `x` is neither.", Formula::isFinite)))
          .flatMap(List::stream)
          .toList();

  private ElementaryRows() {}

  private static MatlabBuiltin log2() {
    MatlabBuiltin.Body logarithm =
        partial("log2", "", x -> SpecialFunctions.logarithm(x, 2)).body();
    return new MatlabBuiltin(
        "[f, e] = log2(x)",
        "The logarithm to the base 2, or the parts of `x = f * 2^e`.",
        call ->
            call.outputs() < 2
                ? logarithm.apply(call)
                : List.of(
                    unary(
                        call,
                        call.numbers(0),
                        x -> x.over(x.of(2).apply(POW, exponent(x).minus(1))).times(0.5)),
                    unary(call, call.numbers(0), ElementaryRows::exponent)));
  }

  /** The e with {@code 2^(e-1) <= |x| < 2^e}. The logarithm may round across a power of two. */
  private static Formula exponent(Formula x) {
    Formula nearest = SpecialFunctions.logarithm(x.abs(), 2).apply(ROUND);
    Formula reaches = x.of(2).apply(POW, nearest).apply(CMPLE, x.abs());
    return x.isFinite().and(x.is(0).not()).choose(nearest.plus(reaches.floats()), x.of(0));
  }

  private static List<MatlabBuiltin> circular(
      String name,
      String reciprocal,
      String words,
      ScalarOp op,
      UnaryOperator<Formula> ofDegrees,
      ScalarOp arc) {
    return Stream.of(
            family(name, reciprocal, words, x -> x.apply(op), x -> x.apply(arc)),
            family(
                name + "d",
                reciprocal + "d",
                words + " of degrees",
                ofDegrees,
                x -> x.apply(arc).over(DEGREE)))
        .flatMap(List::stream)
        .toList();
  }

  /** A function, its reciprocal, and the inverse of each. */
  private static List<MatlabBuiltin> family(
      String name,
      String reciprocal,
      String words,
      UnaryOperator<Formula> function,
      UnaryOperator<Formula> inverse) {
    return List.of(
        unary(name, "The " + words + ".", function),
        unary(reciprocal, "`1 ./ " + name + "(x)`.", x -> function.apply(x).inverse()),
        partial("a" + name, "The inverse of `" + name + "`.", inverse),
        partial(
            "a" + reciprocal,
            "The inverse of `" + reciprocal + "`.",
            x -> inverse.apply(x.inverse())));
  }

  /** A function that is complex wherever its formula makes a NaN. */
  private static MatlabBuiltin partial(
      String name, String documentation, UnaryOperator<Formula> function) {
    return row(
        name + "(x)",
        documentation,
        call ->
            unary(
                call,
                call.numbers(0),
                x -> {
                  Formula y = function.apply(x);
                  if (call.algebra().known(x.matrix()) != null) {
                    ComplexResults.refuseIf(call, y.isNaN().and(x.is(x)));
                  }
                  return y;
                }));
  }

  private static MatlabBuiltin neverComplex(String name, ScalarOp op) {
    return row(
        name + "(x)",
        "`" + op + "`, but an error below zero.",
        call ->
            unary(
                call,
                call.numbers(0),
                x -> {
                  call.in()
                      .raiseIf(
                          x.below(0).any().matrix(),
                          "MATLAB:" + name + ":complexResult",
                          name + " has a complex result");
                  return x.apply(op);
                }));
  }

  private static MatlabBuiltin whole(
      String name, String documentation, UnaryOperator<Formula> function) {
    return row(
        name + "(x)",
        documentation,
        call ->
            EntryRows.whole(
                call, call.allNumbers(), x -> function.apply(call.formula(x[0])).matrix()));
  }
}
