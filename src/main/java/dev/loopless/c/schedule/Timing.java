package dev.loopless.c.schedule;

import java.util.List;
import java.util.PriorityQueue;

/**
 * How long an order takes on a model of a recent core, which accepts three instructions a cycle and
 * starts each once its operands are ready, but holds only so many that wait.
 *
 * @param cycles from the first instruction to the last result
 * @param busyCycles what they would be if nothing ever waited
 */
record Timing(double cycles, double busyCycles) {
  private static final int PER_CYCLE = 3;
  private static final int MOST_WAITING = 32;

  /** The share of reloads that no instruction takes as its operand. */
  private static final double SEPARATE_RELOADS = 0.6;

  static Timing of(List<Step> order, Spills spills) {
    double busy =
        (order.size() + spills.stores() + SEPARATE_RELOADS * spills.reloads()) / PER_CYCLE;
    double[] done = new double[order.size()];
    PriorityQueue<Double> starts = new PriorityQueue<>();
    double now = 0;
    double end = 0;
    for (Step step : order) {
      now += busy / order.size();
      if (starts.size() == MOST_WAITING) {
        now = Math.max(now, starts.remove());
      }
      double start = now;
      for (Step input : step.inputs) {
        start = step.awaits(input) ? Math.max(start, done[input.index]) : start;
      }
      if (start > now) {
        starts.add(start);
      }
      done[step.index] = start + step.latency();
      end = Math.max(end, done[step.index]);
    }
    return new Timing(end, busy);
  }
}
