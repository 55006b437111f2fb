package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.ArraySlot;
import dev.loopless.front.flow.Memory;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.front.value.View;
import java.util.HashSet;
import java.util.Set;

/**
 * Each top-level statement has a graph of its own. This turns the values that it leaves in globals
 * into plain numbers, so that the next statement can use them.
 */
final class Settling {
  private final Algebra algebra;
  private final Memory memory;
  private final Set<Slot> arrays = new HashSet<>();
  private final Set<Frame> visited = new HashSet<>();

  Settling(Algebra algebra, Memory memory) {
    this.memory = memory;
    this.algebra = algebra;
  }

  void settle(Slot slot) {
    if (slot instanceof ArraySlot array) {
      if (array.content != null && array.get() != null && arrays.add(slot)) {
        Value held = array.content.value();
        Value settled = plain(held);
        // A new version would put in doubt the arrays that may be this one.
        if (Items.parts(held, algebra.steps()).stream()
            .anyMatch(
                part ->
                    part instanceof Matrix matrix ? !matrix.isConstant() : !part.holdsValues())) {
          array.content = new Slot.Content(settled, null);
        }
      }
    } else if (slot.content != null) {
      slot.content = new Slot.Content(settled(slot.content.value()), null);
    }
  }

  Value settled(Value value) {
    Aliasing aliasing = value.aliasing();
    if (!aliasing.claims().isEmpty() && aliasing.storage().latest instanceof ArraySlot slot) {
      settle(slot);
    }
    View view = aliasing.view();
    if (view != null && settled(view.base()) instanceof Matrix base) {
      return plain(new View(base, view.lens()).shown(algebra, aliasing.wrapper()));
    }
    return plain(memory.refreshed(value));
  }

  private Value plain(Value value) {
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
