package dev.loopless.front.flow;

import dev.loopless.front.value.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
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

  /** The state at some time on the clock. */
  record Snapshot(Changes state, long time) {}

  private final Deque<Changes> branches = new ArrayDeque<>();
  private final NavigableMap<Long, Changes> snapshots = new TreeMap<>();

  public long tick() {
    return Clock.tick();
  }

  void set(Slot slot, Slot.@Nullable Content content) {
    Changes branch = branches.peek();
    if (branch != null && slot.birth < branch.start && !branch.slots.containsKey(slot)) {
      branch.slots.put(slot, slot.content);
    }
    if (slot instanceof ArraySlot) {
      for (Changes state : snapshots.tailMap(slot.birth).values()) {
        if (slot.birth > state.start) {
          state.slots.putIfAbsent(slot, slot.content);
        }
      }
    }
    slot.content = content;
  }

  void begin() {
    branches.push(new Changes(tick(), new LinkedHashMap<>()));
  }

  /** How many branches are open. */
  int depth() {
    return branches.size();
  }

  /**
   * What has been set since the branch that was begun at some depth. Nothing is undone. No branch
   * restores an array that is younger than itself, so until it is {@linkplain #release released},
   * the snapshot also learns what such an array held before it is next assigned into.
   */
  Snapshot snapshot(int depth) {
    List<Changes> open = new ArrayList<>(branches).subList(0, branches.size() - depth);
    Collections.reverse(open);
    Snapshot snapshot = new Snapshot(new Changes(open.get(0).start, new LinkedHashMap<>()), tick());
    for (Changes branch : open) {
      branch.slots.keySet().stream()
          .filter(slot -> slot.birth < snapshot.state.start || slot instanceof ArraySlot)
          .forEach(slot -> snapshot.state.slots.put(slot, slot.content));
    }
    snapshots.put(snapshot.time, snapshot.state);
    return snapshot;
  }

  void release(Snapshot snapshot) {
    snapshots.remove(snapshot.time);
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
