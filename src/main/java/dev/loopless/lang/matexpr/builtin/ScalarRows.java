package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ACOS;
import static dev.loopless.scalar.ScalarOp.ASIN;
import static dev.loopless.scalar.ScalarOp.ATAN;
import static dev.loopless.scalar.ScalarOp.ATAN2;
import static dev.loopless.scalar.ScalarOp.CEIL;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.COS;
import static dev.loopless.scalar.ScalarOp.COSH;
import static dev.loopless.scalar.ScalarOp.EXP;
import static dev.loopless.scalar.ScalarOp.EXPM1;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.FLOOR;
import static dev.loopless.scalar.ScalarOp.HYPOT;
import static dev.loopless.scalar.ScalarOp.LOG;
import static dev.loopless.scalar.ScalarOp.LOG1P;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.REM;
import static dev.loopless.scalar.ScalarOp.ROUND;
import static dev.loopless.scalar.ScalarOp.SIN;
import static dev.loopless.scalar.ScalarOp.SINH;
import static dev.loopless.scalar.ScalarOp.SQRT;
import static dev.loopless.scalar.ScalarOp.TAN;
import static dev.loopless.scalar.ScalarOp.TANH;
import static dev.loopless.scalar.ScalarOp.TRUNC;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.flow.Merging;
import dev.loopless.front.math.MatrixFunctions;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.stream.LongStream;

/** The functions of scalars. */
final class ScalarRows {
  private ScalarRows() {}

  static List<Builtin> rows() {
    Builtin sqrt =
        FactorizationRows.orOfSquare(
            Builtin.scalar(
                "sqrt(x)",
                "The square root of a scalar or a symmetric matrix; NaN below zero.",
                SQRT),
            call -> MatrixFunctions.squareRoot(call.algebra(), FactorizationRows.symmetric(call)));
    return List.of(
        Builtin.scalar("sin(x)", "The sine of an angle in radians.", SIN),
        Builtin.scalar("cos(x)", "The cosine of an angle in radians.", COS),
        Builtin.of(
            "sincos(x)",
            "The tuple `(sin(x), cos(x))`.",
            call ->
                Items.tuple(
                    List.of(
                        call.algebra().map(SIN, call.scalars()),
                        call.algebra().map(COS, call.scalars())))),
        Builtin.scalar("tan(x)", "The tangent of an angle in radians.", TAN),
        Builtin.scalar("asin(x)", "The inverse sine; NaN outside [-1, 1].", ASIN),
        Builtin.scalar("acos(x)", "The inverse cosine; NaN outside [-1, 1].", ACOS),
        Builtin.scalar(
            "atan(y[, x])",
            "The inverse tangent of `y`, or the angle of the point `(x, y)`.",
            (algebra, x) -> algebra.map(x.length == 1 ? ATAN : ATAN2, x)),
        Builtin.scalar("sinh(x)", "The hyperbolic sine.", SINH),
        Builtin.scalar("cosh(x)", "The hyperbolic cosine.", COSH),
        Builtin.scalar("tanh(x)", "The hyperbolic tangent.", TANH),
        scaled("deg2rad(x)", "Degrees as radians.", Math.PI / 180),
        scaled("rad2deg(x)", "Radians as degrees.", 180 / Math.PI),
        FactorizationRows.orOfSquare(
            Builtin.scalar("exp(x)", "The exponential of a scalar or a square matrix.", EXP),
            call -> MatrixFunctions.exponential(call.algebra(), FactorizationRows.square(call))),
        Builtin.scalar("expm1(x)", "`exp(x) - 1`, accurate near zero.", EXPM1),
        FactorizationRows.orOfSquare(
            Builtin.scalar(
                "log([base,] x)",
                "The logarithm, natural by default, or the natural one of a symmetric matrix; NaN below zero.",
                (algebra, x) ->
                    x.length == 1
                        ? algebra.map(LOG, x)
                        : algebra.map(FDIV, algebra.map(LOG, x[1]), algebra.map(LOG, x[0]))),
            call -> MatrixFunctions.logarithm(call.algebra(), FactorizationRows.symmetric(call))),
        Builtin.scalar("log1p(x)", "`log(1 + x)`, accurate near zero.", LOG1P),
        sqrt,
        sqrt.alias("√"),
        Builtin.scalar(
            "muladd(x, y, z)",
            "`x * y + z`.",
            (algebra, x) ->
                algebra.map(ScalarOp.ADD, ScalarMath.multiply(algebra, x[0], x[1]), x[2])),
        Builtin.of(
            "real(x)",
            "`x` itself, since numbers are real. A struct may give it a method.",
            ScalarRows::real),
        Builtin.of(
            "conj(x)",
            "`x` itself, since numbers are real. A struct may give it a method.",
            ScalarRows::real),
        Builtin.of(
            "imag(x)",
            "Zero, since numbers are real. A struct may give it a method.",
            call -> call.call("zero", call.matrix(0))),
        Builtin.scalar("abs(x)", "The absolute value. Its slope at 0 is 0.", ABS),
        Builtin.scalar("abs2(x)", "The square.", (algebra, x) -> ScalarMath.square(algebra, x[0])),
        Builtin.scalar(
            "sign(x)",
            "-1, 0 or 1. Its slope is 0.",
            (algebra, x) -> ScalarMath.sign(algebra, x[0])),
        folded(
            "min(x, y, more...)",
            "The least; NaN if any is. A tie has the first one's slope.",
            MIN),
        folded(
            "max(x, y, more...)",
            "The greatest; NaN if any is. A tie has the first one's slope.",
            MAX),
        Builtin.scalar(
            "clamp(x, low, high)",
            "`x` held between two bounds; NaN if any of the three is.",
            (algebra, x) -> ScalarMath.clamp(algebra, x[0], x[1], x[2])),
        folded(
            "hypot(x, y, more...)",
            "The root of the sum of squares, without overflow or underflow.",
            HYPOT),
        Builtin.of(
                "ifelse(condition, a, b)",
                "`a` if the condition holds, else `b`. The other leaves no NaN behind.",
                call ->
                    Merging.choose(
                        call.algebra(),
                        Bools.condition(call.algebra(), call.get(0)),
                        call.get(1),
                        call.get(2)))
            .dotted(Bools::where),
        Builtin.scalar(
            "mod(x, y)",
            "The remainder with the sign of `y`.",
            (algebra, x) -> ScalarMath.mod(algebra, x[0], x[1])),
        Builtin.scalar(
            "mod1(x, y)",
            "As `mod`, but `y` in place of 0: an index that wraps around.",
            ScalarRows::mod1),
        rounding("floor([T,] x)", "Rounds down.", FLOOR),
        rounding("ceil([T,] x)", "Rounds up.", CEIL),
        rounding("round([T,] x)", "Rounds to the nearest whole number, ties to even.", ROUND),
        rounding("trunc([T,] x)", "Rounds towards zero.", TRUNC),
        Builtin.scalar(
            "copysign(x, y)",
            "The size of `x` with the sign of `y`.",
            (algebra, x) -> ScalarMath.copysign(algebra, x[0], x[1])),
        Builtin.scalar(
            "isnan(x)",
            "Whether `x` is NaN.",
            (algebra, x) -> algebra.map(NOT, algebra.map(CMPEQ, x[0], x[0]))),
        Builtin.scalar(
            "isfinite(x)",
            "Whether `x` is neither infinite nor NaN.",
            (algebra, x) -> ScalarMath.isFinite(algebra, x[0])),
        Builtin.scalar(
            "isinf(x)",
            "Whether `x` is infinite.",
            (algebra, x) ->
                algebra.map(CMPEQ, algebra.map(ABS, x), algebra.real(Double.POSITIVE_INFINITY))),
        Builtin.of(
            "iszero(x)",
            "Whether a number, or every entry of a matrix, is zero.",
            call -> call.call("==", call.get(0), call.call("zero", call.get(0)))),
        parity("iseven(n)", "Whether `n` is even.", 0),
        parity("isodd(n)", "Whether `n` is odd.", 1),
        Builtin.of(
            "factorial(n)",
            "The factorial of an integer up to 20 that is known at compile time.",
            ScalarRows::factorial),
        Builtin.of(
            "eps([x])",
            "The gap from `x` to the next float; from 1 if given a type or nothing.",
            call ->
                call.count() == 0 || call.get(0) instanceof TypeName
                    ? call.algebra().real(ScalarMath.epsilon(call.algebra()))
                    : ScalarMath.gap(call.algebra(), call.scalars()[0])),
        Builtin.of(
            "float(x)",
            "A number or matrix as floats.",
            call ->
                call.get(0) instanceof TypeName
                    ? TypeName.of(DType.F64)
                    : Conversions.convert(
                        call.algebra(), call.matrix(0), call.algebra().floatType())));
  }

  private static Value real(Invocation call) {
    return call.get(0) instanceof TypeName type && type.family().isWithin(Family.REAL)
        ? type
        : call.matrix(0);
  }

  private static Builtin scaled(String signature, String documentation, double factor) {
    return Builtin.scalar(
        signature, documentation, (algebra, x) -> algebra.map(MUL, x[0], algebra.real(factor)));
  }

  private static Builtin folded(String signature, String documentation, ScalarOp op) {
    return Builtin.scalar(
        signature, documentation, (algebra, x) -> ScalarMath.fold(algebra, op, x));
  }

  private static Builtin parity(String signature, String documentation, int remainder) {
    return Builtin.scalar(
        signature,
        documentation,
        (algebra, x) ->
            algebra
                .soundness()
                .compare(
                    CMPEQ,
                    algebra.map(ABS, algebra.map(REM, x[0], Matrix.integer(2))),
                    Matrix.integer(remainder)));
  }

  private static Builtin rounding(String signature, String documentation, ScalarOp op) {
    return Builtin.of(signature, documentation, call -> round(call, op))
        .dotted(
            (algebra, x) -> {
              if (x.length > 1) {
                throw algebra.error("rounding takes one number, or a type and a number");
              }
              return ScalarMath.whole(algebra, op, x[0]);
            });
  }

  private static Value round(Invocation call, ScalarOp op) {
    Algebra algebra = call.algebra();

    Matrix whole = ScalarMath.whole(algebra, op, call.onLast().scalars()[0]);
    if (call.count() == 1) {
      return whole;
    } else if (!(call.get(0) instanceof TypeName)) {
      throw algebra.error("rounding takes one number, or a type and a number");
    }

    Values known = algebra.known(whole);
    return call.call(
        call.get(0),
        known == null || whole.isConstant()
            ? whole
            : Matrix.of(known, Pattern.dense(Shape.SCALAR)));
  }

  private static Matrix mod1(Algebra algebra, Matrix[] x) {
    Matrix remainder = ScalarMath.mod(algebra, x[0], x[1]);
    return algebra.map(
        WHERE, algebra.soundness().compare(CMPEQ, remainder, Matrix.integer(0)), x[1], remainder);
  }

  private static Value factorial(Invocation call) {
    long n = call.integer(0, "the argument of factorial");
    if (n < 0 || n > 20) {
      throw call.algebra().error("factorial takes an integer in 0:20, but this is " + n);
    }
    return Matrix.integer(LongStream.rangeClosed(1, n).reduce(1, (a, b) -> a * b));
  }
}
