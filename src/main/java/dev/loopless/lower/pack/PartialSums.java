package dev.loopless.lower.pack;

/**
 * Which lanes of a vector hold a sum so far, and so what a term that only some lanes have takes.
 * Lanes that have had no term may hold anything, so while each term reaches all lanes that have had
 * one, nothing is masked: the lanes are only zeroed as they join.
 */
public final class PartialSums {
  private int begun;
  private boolean othersAreZero;

  /** Starts with a sum in each lane whose bit is set. */
  public PartialSums(int begun) {
    this.begun = begun;
  }

  public int begun() {
    return begun;
  }

  /** Whether the lanes without a sum must be zeroed before these lanes get a term. */
  public boolean needsZeros(int lanes) {
    return begun != 0 && (lanes & ~begun) != 0 && !othersAreZero;
  }

  /** Whether a term for these lanes would spoil the sums in others. */
  public boolean needsMask(int lanes) {
    return (begun & ~lanes) != 0;
  }

  /** Records a term, for which the zeros and the mask that it needs were provided. */
  public void add(int lanes) {
    othersAreZero = needsMask(lanes) && (othersAreZero || needsZeros(lanes));
    begun |= lanes;
  }
}
