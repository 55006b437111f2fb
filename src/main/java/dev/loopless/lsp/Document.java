package dev.loopless.lsp;

import dev.loopless.front.api.Language;
import dev.loopless.front.api.editor.Cursor;
import dev.loopless.lang.Languages;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;

/** One version of a text that is open in the editor. */
final class Document {
  /** Unlike the compiler, the protocol also ends a line at a lone carriage return. */
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  private final String uri;
  private final Language language;
  private final int version;

  /** As the editor has it, with its byte order mark and its own line ends. */
  private final String text;

  private final SourceFile file;

  private Document(String uri, String name, Language language, int version, String text) {
    this.uri = uri;
    this.language = language;
    this.version = version;
    this.text = text;
    file = new SourceFile(name, LINE_END.matcher(text).replaceAll("\n"));
  }

  /**
   * The editor's name for the language counts first, and then the extension. Neither may fit. Our
   * own packages say {@code loopless-matlab}, to leave {@code matlab} to others.
   */
  static Optional<Document> open(TextDocumentItem item) {
    String name = Uris.fileName(item.getUri());
    return Languages.named(Objects.toString(item.getLanguageId()).replaceFirst("^loopless-", ""))
        .or(() -> Languages.find(new SourceFile(name, item.getText())))
        .map(
            language ->
                new Document(item.getUri(), name, language, item.getVersion(), item.getText()));
  }

  /** Each change is placed in the text that the one before it left. */
  Document edited(int newVersion, List<TextDocumentContentChangeEvent> changes) {
    StringBuilder edited = new StringBuilder(text);
    for (TextDocumentContentChangeEvent change : changes) {
      Range range = change.getRange();
      int start = range == null ? 0 : index(edited, range.getStart());
      int end = range == null ? edited.length() : index(edited, range.getEnd());
      edited.replace(Math.min(start, end), Math.max(start, end), change.getText());
    }
    return new Document(uri, file.name(), language, newVersion, edited.toString());
  }

  /** A position past the end of its line, or of the text, means that end. */
  private static int index(CharSequence text, Position position) {
    Matcher lineEnds = LINE_END.matcher(text);
    int start = 0;
    for (int line = 0; line < position.getLine(); line++) {
      if (!lineEnds.find()) {
        return text.length();
      }
      start = lineEnds.end();
    }
    int end = lineEnds.find() ? lineEnds.start() : text.length();
    return start + Math.max(0, Math.min(position.getCharacter(), end - start));
  }

  Cursor cursor(Position position) {
    int line = Math.max(0, position.getLine()) + 1;
    if (line > file.lineCount()) {
      return new Cursor(file, file.length());
    }
    String text = file.lineText(line);
    int units = Math.max(0, Math.min(position.getCharacter() - margin(line), text.length()));
    return new Cursor(file, file.lineStart(line) + text.codePointCount(0, units));
  }

  /** What the editor counts before a line's first character: the byte order mark, if it has one. */
  int margin(int line) {
    return line == 1 && text.startsWith("\uFEFF") ? 1 : 0;
  }

  String uri() {
    return uri;
  }

  Language language() {
    return language;
  }

  int version() {
    return version;
  }

  SourceFile file() {
    return file;
  }
}
