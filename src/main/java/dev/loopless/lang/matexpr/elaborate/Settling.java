package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import java.util.HashSet;
import java.util.Set;

/**
 * Each top-level statement has a graph of its own. This turns the values that it leaves in globals
 * into plain numbers, so that the next statement can use them.
 */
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
    value.aliasing().claims().forEach(claim -> claim.storage().isGlobal = true);
    if (value instanceof Matrix matrix) {
      return algebra.evaluate(matrix);
    } else if (value instanceof Closure closure) {
      for (Frame frame = closure.home();
          frame.parent != null && visited.add(frame);
          frame = frame.parent) {
        frame.slots.forEach(this::settle);
      }
    }
    return value.mapParts(this::settled);
  }
}
