package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Value;
import java.util.function.UnaryOperator;

/** {@code outer ∘ inner} */
public record Composition(Value outer, Value inner) implements Value.Callable {
  @Override
  public boolean capturesNames() {
    return true;
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return new Composition(change.apply(outer), change.apply(inner));
  }
}
