package dev.loopless.c.schedule;

import java.util.ArrayList;
import java.util.List;

/**
 * What an order of steps would cost a register allocator that always evicts the value whose next
 * use is farthest away (Belady's rule).
 *
 * @param stores how many values are written to the stack
 * @param reloads how many times one is read back
 * @param stackBytes the most bytes that they take at once
 */
public record Spills(int stores, int reloads, long stackBytes) {
  /** A reload often folds into the instruction that needs it, and a store never does. */
  long cost() {
    return 2L * stores + reloads;
  }

  static Spills of(List<Step> order, int registers) {
    return new Allocator(order, registers).run();
  }

  private static final class Allocator {
    private static final int NEVER = Integer.MAX_VALUE;

    private final List<Step> order;
    private final int registers;
    private final List<Step> held = new ArrayList<>();
    private final boolean[] onStack;
    private final int[] nextUse;

    /** For each read, last to first, when the same value is read next. */
    private final int[] followingUses;

    private int reads;
    private int stores;
    private int reloads;
    private long bytes;
    private long mostBytes;

    Allocator(List<Step> order, int registers) {
      this.order = order;
      this.registers = registers;
      onStack = new boolean[order.size()];
      nextUse = new int[order.size()];
      int total = 0;
      for (Step step : order) {
        total += step.inputs.size();
        nextUse[step.index] = NEVER;
      }
      followingUses = new int[total];
      for (int time = order.size() - 1; time >= 0; time--) {
        List<Step> inputs = order.get(time).inputs;
        for (int k = inputs.size() - 1; k >= 0; k--) {
          followingUses[reads++] = nextUse[inputs.get(k).index];
          nextUse[inputs.get(k).index] = time;
        }
      }
    }

    Spills run() {
      for (Step step : order) {
        for (Step input : step.inputs) {
          if (!held.contains(input)) {
            reloads++;
            hold(input);
          }
        }
        for (Step input : step.inputs) {
          nextUse[input.index] = followingUses[--reads];
          if (nextUse[input.index] == NEVER) {
            held.remove(input);
            bytes -= onStack[input.index] ? size(input) : 0;
          }
        }
        if (step.isCall()) {
          evictDownTo(0);
        }
        if (!step.isStore()) {
          hold(step);
        }
      }
      return new Spills(stores, reloads, mostBytes);
    }

    private void hold(Step value) {
      evictDownTo(registers - 1);
      held.add(value);
    }

    private void evictDownTo(int count) {
      while (held.size() > count) {
        Step farthest = held.get(0);
        for (Step value : held) {
          farthest = nextUse[value.index] > nextUse[farthest.index] ? value : farthest;
        }
        held.remove(farthest);
        if (!onStack[farthest.index] && !farthest.isConstant()) {
          onStack[farthest.index] = true;
          stores++;
          bytes += size(farthest);
          mostBytes = Math.max(mostBytes, bytes);
        }
      }
    }

    private static long size(Step value) {
      return (long) value.node().type().count() * value.node().dtype().bits() / Byte.SIZE;
    }
  }
}
