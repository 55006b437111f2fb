package dev.loopless.lower.block;

import dev.loopless.lower.pack.Machine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Neighbouring cells, or rows, that one vector holds. A width of 1 is a scalar. */
record Run(int start, int width) {
  /**
   * The fewest vectors that hold some cells and no others. So that none needs a mask, the last of a
   * stretch ends with it and may overlap the one before.
   */
  static List<Run> cover(BitSet cells, Machine machine) {
    List<Run> runs = new ArrayList<>();
    for (int from = cells.nextSetBit(0), to; from >= 0; from = cells.nextSetBit(to)) {
      to = cells.nextClearBit(from);
      int widest = Math.min(machine.widest(), Integer.highestOneBit(to - from));
      for (int next = from; next < to; ) {
        int enough = Math.max(machine.block(), Integer.highestOneBit(2 * (to - next) - 1));
        int width = widest < machine.block() ? 1 : Math.min(widest, enough);
        runs.add(new Run(Math.min(next, to - width), width));
        next += width;
      }
    }
    return runs;
  }

  int end() {
    return start + width;
  }

  IntStream cells() {
    return IntStream.range(start, end());
  }
}
