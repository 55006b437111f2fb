package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Value;
import java.util.function.UnaryOperator;

/** {@code Val(n)}, which serves wherever {@code n} does but is not equal to it. */
public record Val(Value content) implements Value {
  @Override
  public String describe() {
    return "a Val";
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return new Val(change.apply(content));
  }
}
