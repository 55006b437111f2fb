package dev.loopless.front.math;

/**
 * Batcher's merge exchange, which takes about n (log₂ n)² / 4 comparisons whatever their outcomes.
 */
public final class SortingNetwork {
  /** Puts the items at two places in order. */
  public interface Exchange {
    void order(int earlier, int later);
  }

  private SortingNetwork() {}

  public static void run(int n, Exchange exchange) {
    for (int run = 1; run < n; run *= 2) {
      for (int gap = run; gap > 0; gap /= 2) {
        for (int i = gap % run; i + gap < n; i++) {
          if ((i - gap % run) / gap % 2 == 0 && i / (2 * run) == (i + gap) / (2 * run)) {
            exchange.order(i, i + gap);
          }
        }
      }
    }
  }
}
