package dev.loopless.lang.matlab.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Value;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A MATLAB value. Its <em>form</em> is what compile time must know of it: its class, its size, its
 * fields and any text. Only the numbers in a form may depend on a kernel's inputs.
 */
public sealed interface Datum extends Value
    permits Grid, FunctionHandle, Alternatives, Selected, UnevenList, Identity, Opaque {
  /** As {@code class} gives it. */
  String className();

  default Dims dims() {
    return Dims.SCALAR;
  }

  /**
   * Whether run time decides its form, so that it must be {@linkplain MatlabContext#split split}
   * before it is looked at.
   */
  default boolean isUndecided() {
    return false;
  }

  /** Whether a choice between the two can be made part by part. Their items may still differ. */
  default boolean hasFormOf(Datum other) {
    return equals(other);
  }

  /** The choice between this and a value that {@link #hasFormOf has its form}. */
  default Value mergedAlike(Datum other, BinaryOperator<Value> choose) {
    return this;
  }

  @Override
  default @Nullable Value mergedWith(Value other, Algebra algebra, BinaryOperator<Value> choose) {
    return other instanceof Datum datum ? Alternatives.merge(this, datum, algebra, choose) : null;
  }

  /** The characters of a char row, an empty char array or one string. */
  default Optional<String> text() {
    return Optional.empty();
  }

  @Override
  default String describe() {
    return "a " + dims() + " " + className();
  }

  /** A value of the shared front end that is a datum, unless it is a conflict, which is refused. */
  static Datum of(Value value) {
    return (Datum) value.usable();
  }
}
