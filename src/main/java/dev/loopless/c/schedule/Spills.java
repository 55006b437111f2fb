package dev.loopless.c.schedule;

import java.util.ArrayList;
import java.util.List;

/**
 * What an order of steps would cost a register allocator that always evicts the value whose next
 * use is farthest away (Belady's rule). An evicted input is simply loaded again, if no store can
 * have overwritten it by then.
 *
 * @param steps the order, with each such load repeated where it is needed
 * @param stores how many values are written to the stack
 * @param reloads how many times one is read back
 * @param stackBytes the most bytes that they take at once
 */
public record Spills(List<Step> steps, int stores, int reloads, long stackBytes) {
  /** A reload often folds into the instruction that needs it, and a store never does. */
  long cost() {
    return 2L * stores + reloads;
  }

  static Spills of(List<Step> order, Dataflow flow, int registers) {
    return new Allocator(order, flow, registers).run();
  }

  private static final class Allocator {
    private static final int NEVER = Integer.MAX_VALUE;

    private final List<Step> order;
    private final int registers;
    private final List<Step> held = new ArrayList<>();
    private final boolean[] onStack;
    private final int[] nextUse;

    /** For a load of an input, the time of the first store that may overwrite it; otherwise 0. */
    private final int[] intactUntil;

    /** A stack with the first read on top: for each, the time of the next read of its value. */
    private final int[] followingUses;

    private int now;
    private int reads;
    private int stores;
    private int reloads;
    private long bytes;
    private long mostBytes;

    Allocator(List<Step> order, Dataflow flow, int registers) {
      this.order = order;
      this.registers = registers;
      onStack = new boolean[order.size()];
      nextUse = new int[order.size()];
      int total = 0;
      for (Step step : order) {
        total += step.inputs.size();
        nextUse[step.index] = NEVER;
      }
      intactUntil = new int[order.size()];
      int[] times = new int[order.size()];
      followingUses = new int[total];
      for (int time = order.size() - 1; time >= 0; time--) {
        Step step = order.get(time);
        times[step.index] = time;
        if (step.isLeaf() && flow.readsInput(step.node())) {
          intactUntil[step.index] = NEVER;
          for (Step store : step.later) {
            intactUntil[step.index] = Math.min(intactUntil[step.index], times[store.index]);
          }
        }
        List<Step> inputs = step.inputs;
        for (int k = inputs.size() - 1; k >= 0; k--) {
          followingUses[reads++] = nextUse[inputs.get(k).index];
          nextUse[inputs.get(k).index] = time;
        }
      }
    }

    Spills run() {
      List<Step> steps = new ArrayList<>(order.size());
      for (Step step : order) {
        for (Step input : step.inputs) {
          if (!held.contains(input)) {
            reloads++;
            if (!onStack[input.index] && !input.isConstant()) {
              steps.add(input);
            }
            hold(input);
          }
        }
        steps.add(step);
        for (Step input : step.inputs) {
          nextUse[input.index] = followingUses[--reads];
          if (nextUse[input.index] == NEVER) {
            held.remove(input);
            bytes -= onStack[input.index] ? input.node().type().bytes() : 0;
          }
        }
        if (step.isCall()) {
          evictDownTo(0);
        }
        if (!step.isStore()) {
          hold(step);
        }
        now++;
      }
      return new Spills(steps, stores, reloads, mostBytes);
    }

    private void hold(Step value) {
      evictDownTo(registers - 1);
      held.add(value);
    }

    private void evictDownTo(int count) {
      while (held.size() > count) {
        Step farthest = held.get(0);
        for (Step value : held) {
          farthest = distance(value) > distance(farthest) ? value : farthest;
        }
        held.remove(farthest);
        if (!onStack[farthest.index] && !canReload(farthest)) {
          onStack[farthest.index] = true;
          stores++;
          bytes += farthest.node().type().bytes();
          mostBytes = Math.max(mostBytes, bytes);
        }
      }
    }

    private boolean canReload(Step value) {
      return value.isConstant() || nextUse[value.index] <= intactUntil[value.index];
    }

    /** A value that costs no store to evict counts as farther away. */
    private long distance(Step value) {
      boolean free = onStack[value.index] || canReload(value);
      return (long) (nextUse[value.index] - now) * (free ? 3 : 1);
    }
  }
}
