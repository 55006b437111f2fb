package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.Span;

/** One place on the left of a multiple assignment. */
public sealed interface Target permits Expression.Access, Target.Discard {
  Span span();

  /** {@code ~}. */
  record Discard(Span span) implements Target {}
}
