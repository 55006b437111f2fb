package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The comment that MATLAB's {@code help} shows for a definition. */
public final class HelpComment {
  private HelpComment() {}

  /** Where the first statement of a definition ends, after any continuations. */
  public static int lastLine(Span definition) {
    SourceFile file = definition.file();
    int last = definition.line();
    while (last < file.lineCount() && file.lineText(last).contains("...")) {
      last++;
    }
    return last;
  }

  /** The comment lines below its first statement's line, or else above it, without their marks. */
  public static String of(Span definition) {
    SourceFile file = definition.file();
    List<String> lines = comments(file, lastLine(definition) + 1, 1);
    if (lines.isEmpty()) {
      lines = comments(file, definition.line() - 1, -1);
      Collections.reverse(lines);
    }
    return String.join("\n", lines).stripIndent().strip();
  }

  /**
   * Those from one line on, upwards or downwards. Pragmas such as {@code %#codegen} are left out.
   */
  private static List<String> comments(SourceFile file, int from, int step) {
    List<String> lines = new ArrayList<>();
    for (int line = from; line >= 1 && line <= file.lineCount(); line += step) {
      String text = file.lineText(line).strip();
      if (!text.startsWith("%")) {
        break;
      } else if (!text.matches("%(#.*|[{}])")) {
        lines.add(text.replaceFirst("^%+", ""));
      }
    }
    return lines;
  }
}
