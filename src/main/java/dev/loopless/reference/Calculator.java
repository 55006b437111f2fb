package dev.loopless.reference;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Semantics;
import dev.loopless.source.DiagnosticException;

/** Does the scalar operations of one evaluation, and keeps count of them. */
final class Calculator {
  /** Some seconds of work. */
  private static final long MAX_STEPS = 500_000_000;

  private final Semantics semantics;
  private long steps;
  private boolean excusesNaN;

  Calculator(Semantics semantics) {
    this.semantics = semantics;
  }

  long apply(ScalarOp op, DType dtype, long a, long b) {
    long result = semantics.apply(op, dtype, a, b, 0);
    excusesNaN |= !Double.isFinite(op.result(dtype).decode(result));
    return result;
  }

  void step() {
    if (++steps > MAX_STEPS) {
      throw new DiagnosticException(
          null, "the reference evaluator passes its limit of " + MAX_STEPS + " steps");
    }
  }

  void excuseNaN() {
    excusesNaN = true;
  }

  Quantity open() {
    excuseNaN();
    return Quantity.Special.OPEN;
  }

  long steps() {
    return steps;
  }

  boolean excusesNaN() {
    return excusesNaN;
  }
}
