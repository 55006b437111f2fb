package dev.loopless.lang.matlab.editor;

import dev.loopless.front.api.editor.Markdown;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The line that defines something, with the comments that MATLAB's {@code help} would show. */
final class HelpText {
  private static final int MOST_LINES = 40;

  private HelpText() {}

  /** Markdown. Help is laid out by spaces, so it is a block of code too. */
  static String at(Span definition, boolean withComments) {
    SourceFile file = definition.file();
    int first = definition.line();
    int last = first;
    while (last < file.lineCount()
        && last < first + MOST_LINES
        && file.lineText(last).contains("...")) {
      last++;
    }
    List<String> help = withComments ? comments(file, last + 1, 1) : List.of();
    if (help.isEmpty() && withComments) {
      help = comments(file, first - 1, -1);
      Collections.reverse(help);
    }
    String header = file.slice(file.lineStart(first), file.lineSpan(last).end()).strip();
    return Markdown.paragraphs(
        Markdown.code("matlab", header),
        help.isEmpty() ? "" : Markdown.code("text", String.join("\n", help).stripIndent()));
  }

  /** The comment lines from one on, upwards or downwards, without their marks. */
  private static List<String> comments(SourceFile file, int from, int step) {
    List<String> lines = new ArrayList<>();
    for (int line = from;
        line >= 1
            && line <= file.lineCount()
            && lines.size() < MOST_LINES
            && file.lineText(line).strip().startsWith("%");
        line += step) {
      lines.add(file.lineText(line).strip().replaceFirst("^%+", ""));
    }
    return lines;
  }
}
