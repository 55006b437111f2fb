package dev.loopless.classroom.texts;

import java.util.function.UnaryOperator;

/**
 * The words that take one loop or one recursion any number of times. Each turn adds {@code open}
 * before the middle and {@code close} after it; a loop has nothing to close.
 */
public record Repetition(String before, String open, String middle, String close, String after) {
  public String taken(int times) {
    return before + open.repeat(times) + middle + close.repeat(times) + after;
  }

  Repetition between(String left, String right) {
    return new Repetition(left + before, open, middle, close, after + right);
  }

  Repetition map(UnaryOperator<String> spelling) {
    return new Repetition(
        spelling.apply(before),
        spelling.apply(open),
        spelling.apply(middle),
        spelling.apply(close),
        spelling.apply(after));
  }
}
