package dev.loopless.matexpr.builtin;

import dev.loopless.matexpr.value.Algebra;
import dev.loopless.matexpr.value.Cell;
import dev.loopless.matexpr.value.Conversions;
import dev.loopless.matexpr.value.Matrix;
import dev.loopless.matexpr.value.Value;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.FloatText;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Makes the value of {@code first:step:last}. */
final class Ranges {
  private static final String ROLE = "the bound of a range";

  private Ranges() {}

  static Value of(Invocation call) {
    Algebra algebra = call.algebra();
    Values first = bound(call, call.get(0));
    Values step = bound(call, call.count() == 3 ? call.get(1) : Matrix.integer(1));
    Values last = bound(call, call.get(call.count() - 1));
    if (step.number(0) == 0) {
      throw algebra.error("the step of a range cannot be zero");
    }
    BigDecimal start = decimal(algebra, first);
    BigDecimal stride = decimal(algebra, step);
    BigDecimal steps = decimal(algebra, last).subtract(start).divide(stride, 0, RoundingMode.FLOOR);
    long count =
        steps.max(BigDecimal.ONE.negate()).min(BigDecimal.valueOf(Long.MAX_VALUE - 1)).longValue()
            + 1;
    if (!first.dtype().isFloat() && !step.dtype().isFloat() && !last.dtype().isFloat()) {
      return new Value.Range(first.get(0), step.get(0), count);
    }
    // Julia takes 0:0.1:0.3 for the decimals that were written, so it ends at 0.3. A step such as
    // π/4 is no decimal, and its range still reaches the bound if the float arithmetic does.
    DType dtype = algebra.floatType();
    boolean reaches =
        dtype.encode(first.number(0) + count * step.number(0)) == dtype.encode(last.number(0));
    boolean written = stride.precision() < (dtype == DType.F32 ? 6 : 15) && start.precision() < 15;
    return algebra
        .table(
            algebra.shape(count + (reaches ? 1 : 0), 1),
            dtype,
            at ->
                new Cell.Constant(
                    dtype.encode(
                        written
                            ? start.add(stride.multiply(BigDecimal.valueOf(at))).doubleValue()
                            : Math.fma(at, step.number(0), first.number(0)))))
        .newArray();
  }

  private static Values bound(Invocation call, Value value) {
    return Conversions.knownScalar(call.algebra(), value, ROLE);
  }

  private static BigDecimal decimal(Algebra algebra, Values bound) {
    if (!bound.dtype().isFloat()) {
      return BigDecimal.valueOf(bound.get(0));
    } else if (!Double.isFinite(bound.number(0))) {
      throw algebra.error(ROLE + " must be finite");
    }
    return new BigDecimal(FloatText.shortest(bound.number(0), bound.dtype()));
  }
}
