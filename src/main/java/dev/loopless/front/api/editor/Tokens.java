package dev.loopless.front.api.editor;

import dev.loopless.front.api.Language;
import dev.loopless.highlight.Highlighter;
import dev.loopless.highlight.show.Piece;
import dev.loopless.highlight.token.Kind;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Cuts files into tokens with the highlighter, which works on any text. */
public final class Tokens {
  private static final Map<Language, Highlighter> HIGHLIGHTERS = new ConcurrentHashMap<>();

  private Tokens() {}

  /** Every token but spaces. Comments are among them. */
  public static List<Piece> of(Language language, SourceFile file) {
    return HIGHLIGHTERS.computeIfAbsent(language, Language::highlighter).scan(file).stream()
        .filter(piece -> piece.kind() != Kind.PLAIN)
        .toList();
  }
}
