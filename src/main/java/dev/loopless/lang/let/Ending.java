package dev.loopless.lang.let;

import dev.loopless.source.Span;

/** How an evaluation ended. With what it printed, this is all that a pass must preserve. */
public sealed interface Ending {
  record Returned(LetValue value) implements Ending {}

  /** The {@code error} at this place was reached. */
  record Failed(Span span) implements Ending {}
}
