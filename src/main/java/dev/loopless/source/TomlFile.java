package dev.loopless.source;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** A TOML document whose keys can be pointed at. */
public final class TomlFile {
  private final SourceFile file;
  private final TomlParseResult root;

  /** Refuses a file at its first syntax error. */
  public TomlFile(SourceFile file) {
    this.file = file;
    root = Toml.parse(file.text());
    if (root.hasErrors()) {
      TomlParseError first = root.errors().get(0);
      throw new DiagnosticException(span(first.position()), String.valueOf(first.getMessage()));
    }
  }

  public TomlTable root() {
    return root;
  }

  /** From a key to the end of its line; the first line if the table lacks the key. */
  public Span span(TomlTable table, String key) {
    return span(table.inputPositionOf(List.of(key)));
  }

  private Span span(@Nullable TomlPosition position) {
    int line = position == null ? 1 : Math.min(position.line(), file.lineCount());
    Span whole = file.lineSpan(line);
    int column = position == null ? 0 : position.column() - 1;
    return new Span(file, Math.min(whole.start() + column, whole.end()), whole.end());
  }
}
