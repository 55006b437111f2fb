package dev.loopless.uir;

/**
 * Gives up before the heap is quite full. Java throws only when nothing at all is free, and spends
 * a minute collecting a large graph's heap over and over on the way there.
 */
final class Heap {
  private static final double LOOKS_FULL = 0.9;
  private static final double MOST_LIVE = 0.8;

  private Heap() {}

  /** Throws an {@link OutOfMemoryError} if a collection would leave little room. */
  static void requireRoom() {
    if (usedShare() > LOOKS_FULL) {
      System.gc();
      if (usedShare() > MOST_LIVE) {
        throw new OutOfMemoryError("a graph has nearly filled the heap");
      }
    }
  }

  private static double usedShare() {
    Runtime runtime = Runtime.getRuntime();
    return (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
  }
}
