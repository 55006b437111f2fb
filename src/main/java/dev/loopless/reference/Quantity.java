package dev.loopless.reference;

/** One entry of a matrix, with its slopes while a derivative is being taken. */
sealed interface Quantity {
  enum Special implements Quantity {
    /** A structural zero, or the slope of something that does not vary. */
    ABSENT,
    /**
     * A number that the language leaves open, such as a slope at a kink. Unlike NaN, it also leaves
     * open every comparison and choice that reads it.
     */
    OPEN
  }

  /** A number, held as its dtype describes. */
  record Plain(long bits) implements Quantity {}

  /**
   * A value and its slopes in a few directions.
   *
   * @param depth which of several nested derivatives the slopes belong to, the outermost being 1.
   *     The value and the slopes are themselves duals only of lesser depths.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Dual(int depth, Quantity value, Quantity[] slopes) implements Quantity {}

  /** 0 for what is no dual. */
  default int depth() {
    return 0;
  }

  /** Without the slopes of one depth, which no depth of this quantity may exceed. */
  default Quantity valueAt(int depth) {
    return this instanceof Dual dual && dual.depth == depth ? dual.value : this;
  }

  default Quantity slopeAt(int depth, int direction) {
    if (this instanceof Dual dual && dual.depth == depth) {
      return dual.slopes[direction];
    }
    return this == Special.OPEN ? Special.OPEN : Special.ABSENT;
  }

  /** Without any slopes. */
  default Quantity bare() {
    return this instanceof Dual dual ? dual.value.bare() : this;
  }
}
