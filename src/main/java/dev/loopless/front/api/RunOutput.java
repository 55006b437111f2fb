package dev.loopless.front.api;

/**
 * What {@code run} is asked to print.
 *
 * @param json results as JSON
 * @param trace each step, as it is taken
 * @param values the value of every name, at the end
 * @param traceNaN where each NaN or infinity in a kernel's result arose
 */
public record RunOutput(boolean json, boolean trace, boolean values, boolean traceNaN) {
  public static final RunOutput PLAIN = new RunOutput(false, false, false, false);
}
