package dev.loopless.uir.rolled;

/** The counters of loops, from the outermost to the innermost. */
public enum Counter implements Datum {
  /** Of work that repeats as a whole, such as the turns of a {@code for} in the source. */
  TURN,
  COLUMN,
  ROW,
  TERM;

  public Offset times(int scale) {
    return Offset.of(0).plus(scale, this);
  }

  public Offset plus(int constant) {
    return times(1).plus(constant);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.counter(this);
  }
}
