package dev.loopless.verify.numeric;

/** A function of one number, along one direction through a point, and its claimed slope there. */
interface Line {
  /**
   * The function's entries somewhere on the line.
   *
   * @param piece equal for two nearby points with no kink or jump between them
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Point(double[] values, long piece) {}

  /**
   * A Jacobian times the line's direction.
   *
   * @param terms for each entry, the sum of the magnitudes that were added to make its value
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Slope(double[] values, double[] terms) {}

  /** The function a step away, where a step of 1 is about as large as the variables. */
  Point at(double step);

  Slope slope();

  /**
   * How far a difference quotient over a step may be from a right slope: by rounding in either, and
   * by the slope's own change along the step. This costs many runs.
   */
  double[] excuse(double step);
}
