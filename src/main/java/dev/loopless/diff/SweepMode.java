package dev.loopless.diff;

import java.util.Locale;

/** The order in which the chain rule is applied. */
public enum SweepMode {
  /** From the variables to the result, with one direction for each entry of the variables. */
  FORWARD,
  /** From the result to the variables, with one direction for each entry of the result. */
  BACKWARD;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
