package dev.loopless.g4;

import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.Token;
import org.antlr.v4.tool.Grammar;
import org.jspecify.annotations.Nullable;

/** The tool's input. Its tokens point back to it, and so to their file, also after an import. */
final class GrammarText extends ANTLRStringStream {
  private final SourceFile file;

  GrammarText(SourceFile file) {
    super(file.text());
    this.file = file;
    // Under this name the tool lets a file be called anything, as submissions are.
    name = Grammar.GRAMMAR_FROM_STRING_NAME;
  }

  static @Nullable Span span(@Nullable Token token) {
    if (token == null
        || !(token.getInputStream() instanceof GrammarText text)
        || token.getLine() < 1) {
      return null;
    }
    String written = token.getType() == Token.EOF || token.getText() == null ? "" : token.getText();
    return text.span(token.getLine(), token.getCharPositionInLine(), written);
  }

  /** The tool counts columns from 0, in UTF-16 units. */
  private Span span(int toolLine, int toolColumn, String written) {
    int number = Math.min(toolLine, file.lineCount());
    String text = file.lineText(number);
    int from = Math.max(0, Math.min(toolColumn, text.length()));
    int to = Math.min(from + written.length(), text.length());
    int start = file.lineStart(number) + text.codePointCount(0, from);
    return new Span(file, start, start + text.codePointCount(from, to));
  }
}
