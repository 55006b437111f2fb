package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.XOR;

import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Composition;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.scalar.ScalarOp;
import java.util.Arrays;
import java.util.List;

/** The operators, which are also functions that can be passed, as in {@code reduce(+, xs)}. */
final class OperatorRows {
  private OperatorRows() {}

  static List<Builtin> rows() {
    Builtin div =
        Builtin.scalar(
            "div(x, y)",
            "Division rounded towards zero.",
            (algebra, x) -> ScalarMath.div(algebra, x[0], x[1]));
    Builtin rem =
        Builtin.scalar(
            "rem(x, y)",
            "The remainder with the sign of `x`.",
            (algebra, x) -> ScalarMath.rem(algebra, x[0], x[1]));
    Builtin approx =
        Builtin.of(
            "isapprox(x, y; atol, rtol)",
            "Whether `norm(x - y)` is at most `atol`, or `rtol` (by default `√eps()`) times the larger norm.",
            Comparisons::approximately);
    return List.of(
        Builtin.of(
                "+(x, more...)",
                "The sum of scalars or of matrices of one shape.",
                call -> sum(call, ADD))
            .dotted((algebra, x) -> ScalarMath.fold(algebra, ADD, x)),
        Builtin.of(
                "-([x,] y)",
                "The difference, or the negation.",
                call -> call.count() == 1 ? negate(call) : sum(call, SUB))
            .dotted((algebra, x) -> algebra.map(x.length == 1 ? NEG : SUB, x)),
        Builtin.of(
                "*(x, more...)",
                "The matrix product. A chain is associated the cheapest way.",
                call -> Multiplications.chain(call.algebra(), call.arguments()))
            .dotted(
                (algebra, x) ->
                    Arrays.stream(x)
                        .reduce((a, b) -> ScalarMath.multiply(algebra, a, b))
                        .orElseThrow()),
        Builtin.of(
                "/(B, A)",
                "Division by a scalar, or the `X` with `X * A == B`.",
                call -> Divisions.divide(call.algebra(), call.get(0), call.get(1), "/"))
            .dotted((algebra, x) -> algebra.map(FDIV, x)),
        Builtin.of(
                "\\(A, B)",
                "The `X` with `A * X == B`, for a matrix or a factorization. Unless `A` is square, the shortest `X` that fits best.",
                call -> Divisions.divide(call.algebra(), call.get(1), call.get(0), "\\"))
            .dotted((algebra, x) -> algebra.map(FDIV, x[1], x[0])),
        Builtin.of(
                "^(x, y)",
                "The power of a scalar, an integer power of a square matrix, any power of a symmetric one, or a scalar to the power of a matrix.",
                Multiplications::power)
            .dotted((algebra, x) -> ScalarMath.power(algebra, x[0], x[1])),
        div,
        div.alias("÷"),
        rem,
        rem.alias("%"),
        Builtin.of(
                "==(x, y)",
                "Whether two values are equal in shape and in every entry.",
                call -> Comparisons.equal(call.algebra(), call.get(0), call.get(1)))
            .dotted((algebra, x) -> algebra.soundness().compare(CMPEQ, x[0], x[1])),
        Builtin.of(
                "!=(x, y)",
                "The opposite of `==`. Also written `≠`.",
                call -> call.call("!", call.call("==", call.get(0), call.get(1))))
            .dotted(
                (algebra, x) -> algebra.map(NOT, algebra.soundness().compare(CMPEQ, x[0], x[1]))),
        Builtin.of(
            "===(x, y)",
            "Whether two values are one object, or have one type and the same bits. Also written `≡`.",
            call -> Comparisons.identical(call.algebra(), call.get(0), call.get(1))),
        Builtin.of(
            "!==(x, y)",
            "The opposite of `===`.",
            call -> call.call("!", call.call("===", call.get(0), call.get(1)))),
        Builtin.of(
            "∘(f, g)",
            "The function that calls `g` and then `f`.",
            call -> new Composition(call.get(0), call.get(1))),
        Builtin.of(
            "in(x, xs)",
            "Whether some item equals `x`. Also written `x in xs` or `∈`.",
            call ->
                call.items(1).stream()
                    .map(item -> call.call("==", call.get(0), item))
                    .reduce(Matrix.bool(false), (a, b) -> call.call("|", a, b))),
        Builtin.of(
            "∉(x, xs)",
            "The opposite of `in`.",
            call -> call.call("!", call.call("in", call.get(0), call.get(1)))),
        Builtin.scalar(
            "<(x, y)",
            "Less than. Any comparison with NaN but `!=` is false.",
            (algebra, x) -> algebra.soundness().compare(CMPLT, x[0], x[1])),
        Builtin.scalar(
            "<=(x, y)",
            "At most. Also written `≤`.",
            (algebra, x) -> algebra.soundness().compare(CMPLE, x[0], x[1])),
        Builtin.scalar(
            ">(x, y)",
            "Greater than.",
            (algebra, x) -> algebra.soundness().compare(CMPLT, x[1], x[0])),
        Builtin.scalar(
            ">=(x, y)",
            "At least. Also written `≥`.",
            (algebra, x) -> algebra.soundness().compare(CMPLE, x[1], x[0])),
        approx,
        approx.alias("≈"),
        Builtin.of(
            "≉(x, y)",
            "The opposite of `≈`.",
            call -> call.call("!", Comparisons.approximately(call))),
        Builtin.scalar("!(x)", "Not.", (algebra, x) -> Bools.not(algebra, x[0])),
        bitwise("&(x, y)", "And, of Bools or of the bits of integers.", AND),
        bitwise("|(x, y)", "Or, of Bools or of the bits of integers.", OR),
        bitwise("xor(x, y)", "Exclusive or.", XOR),
        Builtin.of(
            ":(first, [step,] last)",
            "The range `first:step:last`, known at compile time.",
            Ranges::of));
  }

  private static Builtin bitwise(String signature, String documentation, ScalarOp op) {
    return Builtin.scalar(signature, documentation, (algebra, x) -> Bools.bitwise(algebra, op, x));
  }

  private static Value negate(Invocation call) {
    return call.get(0) instanceof Scaling scaling
        ? new Scaling(call.algebra().map(NEG, scaling.factor()))
        : call.algebra().map(NEG, call.matrix(0));
  }

  private static Value sum(Invocation call, ScalarOp op) {
    Value total = call.get(0) instanceof Scaling ? call.get(0) : call.matrix(0);
    if (call.count() == 1) {
      return call.call("copy", total);
    }
    for (Value term : call.from(1)) {
      total = add(call, op, total, term);
    }
    return total;
  }

  private static Value add(Invocation call, ScalarOp op, Value left, Value right) {
    Algebra algebra = call.algebra();
    if (left instanceof Scaling a && right instanceof Scaling b) {
      return new Scaling(algebra.map(op, a.factor(), b.factor()));
    }
    Matrix a = sizedLike(call, left, right);
    Matrix b = sizedLike(call, right, left);
    if (a.shape().equals(b.shape())) {
      return algebra.map(op, a, b);
    }
    String message =
        op == ADD
            ? "cannot add " + Matrix.describe(a.shape()) + " and " + Matrix.describe(b.shape())
            : "cannot subtract "
                + Matrix.describe(b.shape())
                + " from "
                + Matrix.describe(a.shape());
    if (a.isScalar() || b.isScalar()) {
      boolean square = a.shape().isSquare() && b.shape().isSquare();
      throw algebra.error(
          message,
          "write ."
              + call.name()
              + " to change every entry"
              + (square ? ", or use I for the diagonal" : ""));
    }
    throw algebra.error(message);
  }

  /** An operand of a sum, in which {@code I} takes the size of the other. */
  private static Matrix sizedLike(Invocation call, Value value, Value other) {
    Algebra algebra = call.algebra();
    if (!(value instanceof Scaling scaling)) {
      return Conversions.matrix(algebra, value, call.name());
    }
    Matrix guide = Conversions.matrix(algebra, other, call.name());
    if (!guide.shape().isSquare()) {
      throw algebra.error("I is square, so it cannot be added to " + guide.describe());
    }
    return algebra.diagonal(guide.shape(), scaling.factor());
  }
}
