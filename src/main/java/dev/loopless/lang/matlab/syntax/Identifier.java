package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.Span;

/** One mention of a name. Among inputs it may be {@code ~}. */
public record Identifier(Span span, String text) {
  public boolean isTilde() {
    return text.equals("~");
  }
}
