package dev.loopless.front.flow;

import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Value;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the entries of an array are kept once it has been assigned into. */
public final class ArraySlot extends Slot implements Supplier<Aliasing.@Nullable Version> {
  /** What it held before that, which no value has to catch up with. */
  private @Nullable Content initial;

  private ArraySlot(long birth) {
    super(birth);
  }

  /** A storage's slot, which learns what the storage holds if nothing has been assigned into it. */
  static ArraySlot of(Aliasing.Storage storage, Content present) {
    ArraySlot slot = storage.latest instanceof ArraySlot own ? own : new ArraySlot(storage.birth);
    storage.latest = slot;
    if (slot.initial == null
        || (slot.get() == null && slot.initial.value() instanceof Value.Conflict)) {
      slot.initial = present;
      slot.content = present;
    }
    return slot;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Comparing two contents would go through all their items.
  public @Nullable Content get() {
    return content == initial ? null : content;
  }
}
