package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.CEIL;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.FLOOR;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.ROUND;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.function.UnaryOperator;

/** The functions that wrap angles. */
final class AngleRows {
  /** What 2π has beyond its nearest f64. */
  private static final double TURN_TAIL = 2.4492935982947064e-16;

  private AngleRows() {}

  static List<Builtin> rows() {
    return List.of(
        Builtin.scalar(
            "mod2pi(x)",
            "An angle wrapped into [0, 2π], by the true 2π.",
            (algebra, x) -> wrapped(algebra, x[0], t -> algebra.map(FLOOR, t))),
        Builtin.of(
            "rem2pi(x, mode)",
            "An angle less whole turns, whose number is rounded by a mode: into [-π, π] for `RoundNearest`.",
            AngleRows::remainder),
        mode("RoundNearest"),
        mode("RoundToZero"),
        mode("RoundDown"),
        mode("RoundUp"));
  }

  private static Builtin mode(String name) {
    return Builtin.of(name, "A mode of `rem2pi`.", call -> new Value.Word(name, false));
  }

  private static Value remainder(Invocation call) {
    Algebra algebra = call.algebra();
    Matrix x = Conversions.scalar(algebra, call.get(0), call.name());
    UnaryOperator<Matrix> rounding =
        switch (call.get(1) instanceof Value.Word word ? word.text() : "") {
          case "RoundNearest" -> t -> algebra.map(ROUND, t);
          case "RoundDown" -> t -> algebra.map(FLOOR, t);
          case "RoundUp" -> t -> algebra.map(CEIL, t);
          case "RoundToZero" ->
              t ->
                  algebra.map(
                      WHERE,
                      algebra.map(CMPLT, x, algebra.real(0)),
                      algebra.map(CEIL, t),
                      algebra.map(FLOOR, t));
          default ->
              throw algebra.error(
                  "the mode of rem2pi is RoundNearest, RoundToZero, RoundDown or RoundUp");
        };
    return wrapped(algebra, x, rounding);
  }

  /**
   * The remainder by the float nearest to 2π is exact, and each turn then owes what that float
   * lacks.
   */
  private static Matrix wrapped(Algebra algebra, Matrix angle, UnaryOperator<Matrix> rounding) {
    double head = algebra.floatType() == DType.F32 ? (float) (2 * Math.PI) : 2 * Math.PI;
    Matrix turn = algebra.real(head);
    Matrix tail = algebra.real((2 * Math.PI - head) + TURN_TAIL);
    Matrix x = algebra.floats(angle);
    Matrix rest = ScalarMath.rem(algebra, x, turn);
    Matrix turns = algebra.map(ROUND, algebra.map(FDIV, algebra.map(SUB, x, rest), turn));
    Matrix owed = ScalarMath.rem(algebra, algebra.map(MUL, turns, tail), turn);
    Matrix more = rounding.apply(algebra.map(FDIV, algebra.map(SUB, rest, owed), turn));
    return algebra.map(
        SUB,
        algebra.map(SUB, rest, algebra.map(MUL, more, turn)),
        algebra.map(ScalarOp.ADD, owed, algebra.map(MUL, more, tail)));
  }
}
