package dev.loopless.uir;

/** A vector's value in the interpreter. */
interface LaneValues {
  long get(int lane);

  static LaneValues of(long... values) {
    return new Computed(values);
  }

  /** Lanes that were computed. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once built.
  record Computed(long[] values) implements LaneValues {
    @Override
    public long get(int lane) {
      return values[lane];
    }
  }

  /** One version of some memory from an offset on. Loading a vector therefore copies nothing. */
  record Window(CellHistory cells, int generation, int offset) implements LaneValues {
    @Override
    public long get(int lane) {
      return cells.read(generation, offset + lane);
    }

    Window shift(int cellCount) {
      return new Window(cells, generation, offset + cellCount);
    }
  }
}
