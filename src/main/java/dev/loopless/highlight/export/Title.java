package dev.loopless.highlight.export;

import java.util.List;
import java.util.Locale;

/**
 * What a language is called in an export.
 *
 * @param name ASCII letters, digits and underscores, so that it is safe in any format
 */
public record Title(String name, List<String> extensions) {
  /** Both {@code SqlLexer} and {@code SqlParser} are called {@code Sql}. */
  public static Title of(String grammarName, List<String> extensions) {
    String name = grammarName.replaceFirst("(?<=.)(Lexer|Parser)$", "").replaceAll("\\W", "_");
    return new Title(
        name, extensions.isEmpty() ? List.of(name.toLowerCase(Locale.ROOT)) : extensions);
  }

  /** The file type in Vim, the alias in Pygments, and the last part of TextMate's scopes. */
  public String id() {
    return name.toLowerCase(Locale.ROOT);
  }

  String notice() {
    return "Highlighting for "
        + name
        + ", written by `loopless highlight export`. Edit the grammar, not this file.";
  }
}
