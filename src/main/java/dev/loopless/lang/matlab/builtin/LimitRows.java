package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.MAX;

import dev.loopless.front.math.Formula;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.function.Predicate;

/** Constants, and the limits of the classes. */
final class LimitRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          row("pi", "π.", call -> call.number(Math.PI)),
          filled("Inf", Double.POSITIVE_INFINITY),
          filled("inf", Double.POSITIVE_INFINITY),
          filled("NaN", Double.NaN),
          filled("nan", Double.NaN),
          row(
              "eps(x?)",
              "The gap from `x` to the next float, or from 1 in a class.",
              call ->
                  call.count() == 0 || call.get(0).text().isPresent()
                      ? ofFloats(call, Math.ulp(1f), Math.ulp(1.0))
                      : gap(call)),
          row(
              "realmax(class?)",
              "The greatest finite float.",
              call -> ofFloats(call, Float.MAX_VALUE, Double.MAX_VALUE)),
          row(
              "realmin(class?)",
              "The least positive normal float.",
              call -> ofFloats(call, Float.MIN_NORMAL, Double.MIN_NORMAL)),
          row(
              "flintmax(class?)",
              "The end of the consecutive whole floats.",
              call -> ofFloats(call, 0x1p24, 0x1p53)),
          row(
              "intmax(class?)",
              "The greatest of an integer class of up to 32 bits.",
              call -> ofIntegers(call, true)),
          row(
              "intmin(class?)",
              "The least of an integer class of up to 32 bits.",
              call -> ofIntegers(call, false)));

  private LimitRows() {}

  private static MatlabBuiltin filled(String name, double number) {
    return row(
        name + "(sizes...)",
        "An array of " + name + ", with the arguments of `zeros`.",
        Requested.forEachSize(
            0,
            call -> {
              Requested model = Requested.of(call);
              return Casts.to(
                  call.in(), Numbers.of(call.algebra(), model.dims(), at -> number), model.type());
            }));
  }

  private static NumberClass named(
      BuiltinCall call, NumberClass usual, Predicate<NumberClass> fits) {
    return call.count() == 0
        ? usual
        : NumberClass.named(call.text(0)).filter(fits).orElseThrow(() -> call.unknownOption(0));
  }

  private static Numbers ofFloats(BuiltinCall call, double single, double wide) {
    NumberClass type = named(call, NumberClass.DOUBLE, NumberClass::isFloat);
    return Casts.to(call.in(), call.number(type == NumberClass.SINGLE ? single : wide), type);
  }

  private static Numbers ofIntegers(BuiltinCall call, boolean greatest) {
    NumberClass type = named(call, NumberClass.INT32, NumberClass::isInteger);
    return Casts.to(call.in(), call.number(greatest ? type.greatest() : type.least()), type);
  }

  private static Numbers gap(BuiltinCall call) {
    Algebra algebra = call.algebra();
    Numbers x = call.numbers(0);
    DType precision = x.type() == NumberClass.SINGLE ? DType.F32 : DType.F64;
    Values known = algebra.known(x.data());
    if (!x.type().isFloat()) {
      throw call.in().error("eps needs floats, but this is " + x.describe());
    } else if (known != null) {
      return Casts.to(
          call.in(),
          Numbers.of(
              algebra, x.dims(), at -> precision.ulp(known.number(at)) + 0 * known.number(at)),
          x.type());
    }
    return EntryRows.unary(
        call,
        x,
        each -> {
          Formula gap = each.of(ScalarMath.gap(algebra, each.matrix()));
          return precision.bits() < algebra.floatType().bits()
              ? gap.times(Math.ulp(1f) / Math.ulp(1.0)).apply(MAX, Float.MIN_VALUE)
              : gap;
        });
  }
}
