package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import java.util.function.UnaryOperator;

/** The factorization of a symmetric matrix, which is not computed until it is used. */
public record Cholesky(Matrix symmetric) implements Value {
  @Override
  public String describe() {
    return "a " + symmetric.shape() + " Cholesky factorization";
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return new Cholesky((Matrix) change.apply(symmetric));
  }
}
