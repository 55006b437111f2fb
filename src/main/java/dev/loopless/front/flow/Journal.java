package dev.loopless.front.flow;

import dev.loopless.front.value.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Records what a run-time branch changes, so that the other branch can start from the same state.
 */
public final class Journal {
  /**
   * The slots that a branch has changed. While it runs, these hold what to restore; once it is
   * rolled back, what it had set.
   */
  record Changes(long start, Map<Slot, Slot.@Nullable Content> slots) {}

  private final Deque<Changes> branches = new ArrayDeque<>();

  public long tick() {
    return Clock.tick();
  }

  void set(Slot slot, Slot.@Nullable Content content) {
    Changes branch = branches.peek();
    if (branch != null && slot.birth < branch.start && !branch.slots.containsKey(slot)) {
      branch.slots.put(slot, slot.content);
    }
    slot.content = content;
  }

  void begin() {
    branches.push(new Changes(tick(), new LinkedHashMap<>()));
  }

  /** Undoes the innermost branch, and returns what it had set. */
  Changes rollBack() {
    Changes changes = branches.pop();
    for (Map.Entry<Slot, Slot.@Nullable Content> change : changes.slots.entrySet()) {
      change.getKey().content = change.setValue(change.getKey().content);
    }

    return changes;
  }

  void replay(Changes changes) {
    changes.slots.forEach(this::set);
  }
}
