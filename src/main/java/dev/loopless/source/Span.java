package dev.loopless.source;

import java.io.File;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** The code points of a file from {@code start} up to, but not including, {@code end}. */
public record Span(SourceFile file, int start, int end) {
  public static Span of(SourceFile file, Token token) {
    int start = token.getStartIndex();
    return new Span(file, start, Math.max(start, token.getStopIndex() + 1));
  }

  public static Span of(SourceFile file, ParserRuleContext rule) {
    Span first = of(file, rule.getStart());
    return rule.getStop() == null ? first : first.through(of(file, rule.getStop()));
  }

  /** The smallest span that holds this one and another in the same file. */
  public Span through(Span other) {
    return new Span(file, Math.min(start, other.start), Math.max(end, other.end));
  }

  public int line() {
    return file.line(start);
  }

  public int column() {
    return file.column(start);
  }

  public String text() {
    return file.slice(start, end);
  }

  @Override
  public String toString() {
    return file.name() + ":" + line() + ":" + column();
  }

  /** As in {@code pick.mx:2}. It has no folder, so generated code can hold it. */
  public String fileAndLine() {
    String name = file.name();
    return name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf(File.separatorChar)) + 1)
        + ":"
        + line();
  }
}
