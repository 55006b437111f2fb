package dev.loopless.c.name;

import dev.loopless.scalar.ScalarOp;
import org.jspecify.annotations.Nullable;

/** The functions of {@code <math.h>} that generated code calls. */
public final class Libm {
  private Libm() {}

  /** The function on doubles that computes an operation, if any. On floats it ends in an f. */
  public static @Nullable String function(ScalarOp op) {
    return switch (op) {
      case ABS -> "fabs";
      case REM -> "fmod";
      case ROUND -> "rint";
      case FMA, COPYSIGN, FLOOR, CEIL, TRUNC, SQRT -> op.toString();
      default -> op.isElementary() ? op.toString() : null;
    };
  }
}
