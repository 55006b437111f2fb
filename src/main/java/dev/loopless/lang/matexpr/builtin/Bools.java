package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.NOT;

import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;

/** Julia takes only a Bool as a truth value. */
public final class Bools {
  private Bools() {}

  public static Matrix condition(Algebra algebra, Value value) {
    if (!(value instanceof Matrix matrix)) {
      throw algebra.error("a condition must be a Bool, but this is " + value.describe());
    } else if (!matrix.isScalar()) {
      throw algebra.error(
          "a condition must be one Bool, but this is " + matrix.describe(),
          "reduce it with all or any, or choose entry by entry with ifelse.(c, a, b)");
    }
    require(algebra, "a condition", matrix);
    return matrix;
  }

  static Matrix not(Algebra algebra, Matrix x) {
    require(algebra, "the operand of !", x);
    return algebra.map(NOT, x);
  }

  static Matrix bitwise(Algebra algebra, ScalarOp op, Matrix[] operands) {
    if (algebra.common(List.of(operands)).isFloat()) {
      throw algebra.error(
          "&, | and xor take Bools or integers, not floats",
          "they bind more tightly than comparisons: write (a < b) & (c < d), or use && and ||");
    }
    return ScalarMath.fold(algebra, op, operands);
  }

  static void require(Algebra algebra, String role, Matrix x) {
    if (x.dtype() != DType.BOOL) {
      throw algebra.error(
          role + " must be a Bool, but this is " + x.describe(),
          "compare it, as in x != 0, or annotate the argument as flag::Bool");
    }
  }

  static Matrix where(Algebra algebra, Matrix[] x) {
    require(algebra, "a condition", x[0]);
    return ScalarMath.where(algebra, x[0], x[1], x[2]);
  }
}
