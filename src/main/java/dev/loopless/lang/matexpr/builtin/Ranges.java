package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.matrix.Values;
import java.util.stream.Stream;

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
    } else if (Stream.of(first, step, last).noneMatch(bound -> bound.dtype().isFloat())) {
      return Value.Range.between(first.get(0), step.get(0), last.get(0));
    }
    FloatRange range = FloatRange.of(first.number(0), step.number(0), last.number(0));
    return algebra
        .table(
            algebra.shape(range.count(), 1),
            algebra.floatType(),
            at -> algebra.real(range.entry().applyAsDouble(at)).cell(0))
        .newArray();
  }

  private static Values bound(Invocation call, Value value) {
    Values bound = Conversions.knownScalar(call.algebra(), value, ROLE);
    if (!Double.isFinite(bound.number(0))) {
      throw call.algebra().error(ROLE + " must be finite");
    }
    return bound;
  }
}
