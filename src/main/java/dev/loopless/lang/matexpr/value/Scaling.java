package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A scalar times {@code I}, which takes its size from what it meets. */
public record Scaling(Matrix factor) implements Value {
  @Override
  public String describe() {
    return "I, which has no size of its own";
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return new Scaling((Matrix) change.apply(factor));
  }

  @Override
  public @Nullable Value mergedWith(Value other, Algebra algebra, BinaryOperator<Value> choose) {
    if (other instanceof Scaling scaling) {
      return mapParts(own -> choose.apply(own, scaling.factor));
    }
    return other instanceof Matrix matrix && matrix.shape().isSquare()
        ? choose.apply(algebra.diagonal(matrix.shape(), factor), matrix)
        : null;
  }
}
