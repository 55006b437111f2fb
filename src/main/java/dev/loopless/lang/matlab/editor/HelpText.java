package dev.loopless.lang.matlab.editor;

import dev.loopless.front.api.editor.Markdown;
import dev.loopless.lang.matlab.syntax.HelpComment;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.stream.Collectors;

/** The line that defines something, with the comments that MATLAB's {@code help} would show. */
final class HelpText {
  private static final int MOST_LINES = 40;

  private HelpText() {}

  /** Markdown. Help is laid out by spaces, so it is a block of code too. */
  static String at(Span definition, boolean withComments) {
    SourceFile file = definition.file();
    String header =
        file.slice(
                file.lineStart(definition.line()),
                file.lineSpan(HelpComment.lastLine(definition)).end())
            .strip();
    String help =
        withComments
            ? HelpComment.of(definition).lines().limit(MOST_LINES).collect(Collectors.joining("\n"))
            : "";
    return Markdown.paragraphs(
        Markdown.code("matlab", header), help.isEmpty() ? "" : Markdown.code("text", help));
  }
}
