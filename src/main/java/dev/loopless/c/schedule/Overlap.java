package dev.loopless.c.schedule;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Fills the waits of an order with later work. A core looks only a few dozen instructions ahead,
 * and sits idle behind a division or a sine whose users are all that it sees. So steps on long
 * chains move forward, and a step that would wait long lets others pass. Otherwise the order stays,
 * since it was chosen for its spills. Times are in tenths of a cycle.
 */
final class Overlap {
  private static final int CYCLE = 10;

  /** What one step takes when nothing waits. */
  private static final int SLOT = 4;

  /** A wait that the core bridges by itself. */
  private static final int BRIDGED = 12 * CYCLE;

  private Overlap() {}

  /** The goals for a {@link Sequencer}, which places the loads and keeps accesses in order. */
  static List<Step> goals(List<Step> order) {
    int[] due = dueTimes(order);
    int[] ready = new int[order.size()];
    int[] waiting = new int[order.size()];
    PriorityQueue<Step> stalled = earliestFirst(ready);
    PriorityQueue<Step> startable = earliestFirst(due);
    for (Step step : order) {
      for (Step input : step.inputs) {
        waiting[step.index] += input.isLeaf() ? 0 : 1;
      }
      if (waiting[step.index] == 0 && !step.isLeaf()) {
        startable.add(step);
      }
    }
    List<Step> goals = new ArrayList<>();
    for (int now = 0; !stalled.isEmpty() || !startable.isEmpty(); now += SLOT) {
      if (startable.isEmpty()) {
        now = Math.max(now, ready[stalled.element().index] - BRIDGED);
      }
      while (!stalled.isEmpty() && ready[stalled.element().index] <= now + BRIDGED) {
        startable.add(stalled.remove());
      }
      Step step = startable.remove();
      goals.add(step);
      int done = Math.max(now, ready[step.index]) + CYCLE * step.latency();
      for (Step user : step.users) {
        ready[user.index] = Math.max(ready[user.index], user.awaits(step) ? done : 0);
        if (--waiting[user.index] == 0) {
          stalled.add(user);
        }
      }
    }
    return goals;
  }

  /**
   * When each step should start so that none is later than in an order without waits. Only half of
   * each latency counts: the core hides the rest, and every value made early takes a register.
   */
  private static int[] dueTimes(List<Step> order) {
    int[] due = new int[order.size()];
    int time = 0;
    for (Step step : order) {
      due[step.index] = time;
      time += step.isLeaf() ? 0 : SLOT;
    }
    for (int at = order.size() - 1; at >= 0; at--) {
      Step step = order.get(at);
      for (Step input : step.inputs) {
        due[input.index] =
            Math.min(due[input.index], due[step.index] - CYCLE * input.latency() / 2);
      }
    }
    return due;
  }

  private static PriorityQueue<Step> earliestFirst(int[] times) {
    Comparator<Step> byTime =
        (a, b) ->
            times[a.index] != times[b.index]
                ? Integer.compare(times[a.index], times[b.index])
                : Integer.compare(a.index, b.index);
    return new PriorityQueue<>(byTime);
  }
}
