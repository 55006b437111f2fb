package dev.loopless.front.value;

import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.REM;
import static dev.loopless.scalar.ScalarOp.SUB;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.stream.IntStream;

/** Compares an Int64 with a Float64 by their exact values, as Julia does. */
final class MixedComparison {
  /** Every integer up to this size is a Float64. */
  private static final long EXACT = 1L << 53;

  /** So is every Int64 that is a multiple of this. */
  private static final long GRAIN = 1L << 11;

  private MixedComparison() {}

  /** Whether this is a comparison whose integer side may change on becoming a float. */
  static boolean wouldRound(ScalarOp op, Matrix[] operands) {
    return (op == CMPEQ || op == CMPLT || op == CMPLE)
        && (wouldRound(operands[0], operands[1]) || wouldRound(operands[1], operands[0]));
  }

  private static boolean wouldRound(Matrix integers, Matrix floats) {
    return integers.dtype() == DType.I64
        && floats.dtype() == DType.F64
        && (!integers.isConstant()
            || IntStream.range(0, integers.size())
                .mapToLong(at -> integers.cell(at).bits())
                .anyMatch(n -> n < -EXACT || n > EXACT));
  }

  /**
   * Takes the integer's multiple of the grain from both sides. The float's difference is exact
   * within a factor of two of that multiple, and further off no rounding can change the answer.
   */
  static Matrix exact(Algebra algebra, ScalarOp op, Matrix a, Matrix b) {
    boolean integerFirst = a.dtype() == DType.I64;
    Matrix integers = integerFirst ? a : b;
    Matrix remainder = algebra.map(REM, integers, Matrix.integer(GRAIN));
    Matrix multiple = algebra.map(SUB, integers, remainder);
    Matrix small = algebra.floats(remainder);
    Matrix rest = algebra.map(SUB, integerFirst ? b : a, multiple);
    return integerFirst ? algebra.map(op, small, rest) : algebra.map(op, rest, small);
  }
}
