package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Distance;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.OpenRange;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the value of {@code first:step:last}. */
final class Ranges {
  private static final String ROLE = "the bound of a range";

  /** A longer range with a run-time start is better gone through by a loop than unrolled. */
  private static final int LONGEST_SLICE = 64;

  private Ranges() {}

  static Value of(Invocation call) {
    Algebra algebra = call.algebra();
    if (IntStream.range(0, call.count())
        .anyMatch(
            at ->
                call.get(at) instanceof Matrix bound
                    && bound.isScalar()
                    && algebra.known(bound) == null)) {
      return slice(algebra, open(call));
    }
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

  /** A range such as {@code k:k+2} has a known length, and so is a vector. Any other stays open. */
  private static Value slice(Algebra algebra, OpenRange range) {
    Values step = algebra.known(range.step());
    if (step == null
        || Stream.of(range.first(), range.step(), range.last())
            .anyMatch(each -> each.dtype() != DType.I64)) {
      return range;
    }
    OptionalLong distance = Distance.between(algebra, range.first(), range.last());
    Value.Range offsets = Value.Range.between(0, step.get(0), distance.orElse(0));
    return distance.isEmpty() || offsets.count() > LONGEST_SLICE
        ? range
        : algebra.map(ScalarOp.ADD, range.first(), offsets.numbers(algebra)).newArray();
  }

  private static OpenRange open(Invocation call) {
    Algebra algebra = call.algebra();
    Matrix step =
        call.count() == 3 ? Conversions.scalar(algebra, call.get(1), ROLE) : Matrix.integer(1);
    Values known = algebra.known(step);
    if (step.dtype().isFloat() && (known == null || known.number(0) % 1 != 0)) {
      throw algebra.error(
          "a range with a run-time bound needs a whole step",
          "count with an integer and compute the number from it, or write a while loop");
    }
    algebra.failIf(
        algebra.map(ScalarOp.CMPEQ, step, Matrix.integer(0)), "the step of a range cannot be zero");
    return new OpenRange(
        Conversions.scalar(algebra, call.get(0), ROLE),
        step,
        Conversions.scalar(algebra, call.get(call.count() - 1), ROLE),
        algebra.steps().place());
  }

  private static Values bound(Invocation call, Value value) {
    Values bound = Conversions.knownScalar(call.algebra(), value, ROLE);
    if (!Double.isFinite(bound.number(0))) {
      throw call.algebra().error(ROLE + " must be finite");
    }
    return bound;
  }
}
