package dev.loopless.matrix;

import dev.loopless.source.Span;

/** One way in which a kernel can fail at run time: what it then says, and where it is written. */
public record Failure(String message, Span span) {
  /** As in {@code pick.mx:2: the mass must be positive}. The file's folder is left out. */
  public String text() {
    return span.fileAndLine() + ": " + message;
  }
}
