package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.lang.matexpr.value.Algebra;
import dev.loopless.lang.matexpr.value.Items;
import dev.loopless.lang.matexpr.value.Matrix;
import dev.loopless.lang.matexpr.value.Sharing;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.Value;
import java.util.HashSet;
import java.util.Set;

/** Turns the values that outlive a top-level statement, and so its graph, into plain numbers. */
final class Settling {
  private final Algebra algebra;
  private final Set<Frame> visited = new HashSet<>();

  Settling(Algebra algebra) {
    this.algebra = algebra;
  }

  void settle(Slot slot) {
    if (slot.content != null) {
      slot.content = new Slot.Content(settled(slot.content.value()), null);
    }
  }

  Value settled(Value value) {
    algebra.steps().take(1);
    Sharing.of(value).claims().forEach(claim -> claim.storage().isGlobal = true);
    if (value instanceof Matrix matrix) {
      return algebra.evaluate(matrix);
    } else if (value instanceof Items items) {
      return items.with(items.values().stream().map(this::settled).toList(), items.sharing());
    } else if (value instanceof Value.Scaling scaling) {
      return new Value.Scaling(algebra.evaluate(scaling.factor()));
    } else if (value instanceof Value.Cholesky cholesky) {
      return new Value.Cholesky(algebra.evaluate(cholesky.symmetric()));
    } else if (value instanceof Value.Val val) {
      return new Value.Val(settled(val.content()));
    } else if (value instanceof TypeName type) {
      return new TypeName(
          type.name(), type.family(), type.parameters().stream().map(this::settled).toList());
    } else if (value instanceof Closure closure) {
      for (Frame frame = closure.home();
          frame.parent != null && visited.add(frame);
          frame = frame.parent) {
        frame.slots.forEach(this::settle);
      }
    }
    return value;
  }
}
