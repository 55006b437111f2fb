package dev.loopless.verify.numeric;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import dev.loopless.scalar.Semantics;

/**
 * Standard arithmetic that keeps a digest of which side of each kink and jump a run was on. Two
 * nearby runs with one digest lie on one smooth piece of the function.
 */
final class Decisions implements Semantics {
  private long digest;

  long digest() {
    return digest;
  }

  @Override
  public long apply(ScalarOp op, DType dtype, long a, long b, long c) {
    long result = Scalars.apply(op, dtype, a, b, c);
    if (dtype.isFloat()) {
      double side = side(op, dtype.decode(a), dtype.decode(b), op.result(dtype).decode(result));
      digest = 31 * digest + Double.hashCode(side + 0.0);
    }
    return result;
  }

  private static double side(ScalarOp op, double a, double b, double result) {
    return switch (op) {
      case CMPLT, CMPLE, CMPEQ, FLOOR, CEIL, TRUNC, ROUND -> result;
      case MAX, MIN -> Math.signum(a - b);
      case ABS, ATAN2 -> Math.signum(a);
      case COPYSIGN -> 3 * Math.signum(a) + Math.signum(b);
      case SQRT, HYPOT, POW -> Math.signum(result);
      case REM -> Math.rint((a - result) / b);
      default -> 0;
    };
  }
}
