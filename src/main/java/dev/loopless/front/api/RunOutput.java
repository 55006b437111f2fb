package dev.loopless.front.api;

/**
 * What {@code run} is asked to print.
 *
 * @param json results as JSON
 * @param trace each step, as it is taken
 * @param values the value of every name, at the end
 */
public record RunOutput(boolean json, boolean trace, boolean values) {
  public static final RunOutput PLAIN = new RunOutput(false, false, false);
}
