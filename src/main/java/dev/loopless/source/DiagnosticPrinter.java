package dev.loopless.source;

import java.util.List;
import java.util.Locale;

/** Prints diagnostics as C compilers do: the place, the message, then the line with carets. */
public enum DiagnosticPrinter {
  PLAIN,
  COLOURED;

  /** A longer line is cut around the span, so that generated input cannot flood a terminal. */
  private static final int EXCERPT_WIDTH = 160;

  public String print(List<Diagnostic> diagnostics) {
    StringBuilder out = new StringBuilder();
    for (Diagnostic diagnostic : diagnostics) {
      append(diagnostic, out);
    }
    return out.toString();
  }

  private void append(Diagnostic diagnostic, StringBuilder out) {
    Span span = diagnostic.span();
    String colour =
        switch (diagnostic.severity()) {
          case ERROR -> "1;31";
          case WARNING -> "1;35";
          case NOTE, HELP -> "1;36";
        };
    if (span != null) {
      out.append(paint("1", Printable.of(span + ":"))).append(' ');
    }
    out.append(paint(colour, diagnostic.severity().name().toLowerCase(Locale.ROOT) + ":"));
    out.append(' ').append(Printable.of(diagnostic.message())).append('\n');
    if (span != null) {
      appendExcerpt(span, colour, out);
    }
    for (Diagnostic note : diagnostic.notes()) {
      append(note, out);
    }
  }

  private void appendExcerpt(Span span, String colour, StringBuilder out) {
    int[] line = span.file().lineText(span.line()).codePoints().toArray();
    int start = span.column() - 1;
    int from = line.length <= EXCERPT_WIDTH ? 0 : Math.max(0, start - EXCERPT_WIDTH / 2);
    int to = Math.min(line.length, from + EXCERPT_WIDTH);
    StringBuilder indent = new StringBuilder(from > 0 ? " " : "");
    int carets = 0;
    for (int at = from; at < Math.min(to, start + span.end() - span.start()); at++) {
      int width = Character.getType(line[at]) == Character.NON_SPACING_MARK ? 0 : 1;
      if (at >= start) {
        carets += width;
      } else {
        indent.append(line[at] == '\t' ? "\t" : " ".repeat(width));
      }
    }
    String number = "  " + span.line();
    out.append(number).append(" | ").append(from > 0 ? "…" : "");
    out.append(Printable.of(new String(line, from, to - from))).append(to < line.length ? "…" : "");
    out.append('\n').append(" ".repeat(number.length())).append(" | ").append(indent);
    out.append(paint(colour, "^".repeat(Math.max(1, carets)))).append('\n');
  }

  private String paint(String colour, String text) {
    return this == PLAIN ? text : "\033[" + colour + "m" + text + "\033[0m";
  }
}
