package dev.loopless.front.api.editor;

import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;

/** A place between two code points of a file. */
public record Cursor(SourceFile file, int offset) {
  public static Cursor before(Span span) {
    return new Cursor(span.file(), span.start());
  }

  /** Whether it is inside a span or at either end. */
  public boolean touches(Span span) {
    return span.file().equals(file) && span.start() <= offset && offset <= span.end();
  }

  /** Whether the character after it belongs to a span. */
  public boolean isOn(Span span) {
    return touches(span) && offset < span.end();
  }

  public int line() {
    return file.line(offset);
  }

  /** The text of its line up to it. */
  public String lineSoFar() {
    return file.slice(file.lineStart(line()), offset);
  }

  public Span back(int codePoints) {
    return new Span(file, offset - codePoints, offset);
  }
}
