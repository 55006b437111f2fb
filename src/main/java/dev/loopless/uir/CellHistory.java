package dev.loopless.uir;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Every version of one buffer. Asserts may ask for versions in any order, so each cell keeps its
 * history, and a store costs what it writes however large the buffer is.
 */
final class CellHistory {
  private final long[] initial;
  private final Map<Integer, History> written = new HashMap<>();

  /** Cells past the end of {@code initial} start as zero. */
  CellHistory(long[] initial) {
    this.initial = initial;
  }

  long read(int generation, int cell) {
    History history = written.get(cell);
    if (history != null) {
      int found = Arrays.binarySearch(history.generations, 0, history.size, generation);
      int latest = found >= 0 ? found : -found - 2;
      if (latest >= 0) {
        return history.values[latest];
      }
    }
    return cell < initial.length ? initial[cell] : 0;
  }

  /** Generations are written in rising order, since each version needs the one before it. */
  void write(int generation, int cell, long value) {
    History history = written.get(cell);
    if (history == null) {
      history = new History();
      written.put(cell, history);
    } else if (history.size == history.values.length) {
      history.generations = Arrays.copyOf(history.generations, 2 * history.size);
      history.values = Arrays.copyOf(history.values, 2 * history.size);
    }
    history.generations[history.size] = generation;
    history.values[history.size++] = value;
  }

  private static final class History {
    int[] generations = new int[1];
    long[] values = new long[1];
    int size;
  }
}
