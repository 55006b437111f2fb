package dev.loopless.lsp;

import dev.loopless.front.api.editor.Cursor;
import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.front.api.editor.Role;
import dev.loopless.front.api.editor.Symbol;
import dev.loopless.front.api.editor.Tokens;
import dev.loopless.highlight.show.Piece;
import dev.loopless.highlight.token.Kind;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SemanticTokenModifiers;
import org.eclipse.lsp4j.SemanticTokenTypes;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensLegend;

/** Semantic tokens: the highlighter's kinds, with each name coloured by what it is bound to. */
final class Colours {
  private static final Map<Kind, String> TYPES_OF_KINDS =
      new EnumMap<>(
          Map.of(
              Kind.COMMENT, SemanticTokenTypes.Comment,
              Kind.STRING, SemanticTokenTypes.String,
              Kind.NUMBER, SemanticTokenTypes.Number,
              Kind.CONSTANT, SemanticTokenTypes.EnumMember,
              Kind.KEYWORD, SemanticTokenTypes.Keyword,
              Kind.TYPE, SemanticTokenTypes.Type,
              Kind.IDENTIFIER, SemanticTokenTypes.Variable,
              Kind.ATTRIBUTE, SemanticTokenTypes.Property,
              Kind.DIRECTIVE, SemanticTokenTypes.Macro,
              Kind.OPERATOR, SemanticTokenTypes.Operator));

  private static final List<String> TYPES =
      Stream.concat(
              TYPES_OF_KINDS.values().stream(),
              Stream.of(Role.values()).map(role -> role.tokenType))
          .distinct()
          .toList();

  /** Their positions are their bits in {@link #modifiers}. */
  private static final List<String> MODIFIERS =
      List.of(
          SemanticTokenModifiers.Declaration,
          SemanticTokenModifiers.Readonly,
          SemanticTokenModifiers.DefaultLibrary);

  private final Places places;
  private final List<Integer> data = new ArrayList<>();
  private Position previous = new Position(0, 0);

  private Colours(Places places) {
    this.places = places;
  }

  static SemanticTokensLegend legend() {
    return new SemanticTokensLegend(TYPES, MODIFIERS);
  }

  static SemanticTokens of(Document document, EditorAnalysis program, Places places) {
    Map<Cursor, Symbol.Use> names = new HashMap<>();
    program.symbols().stream()
        .flatMap(Symbol::uses)
        .forEach(use -> names.putIfAbsent(Cursor.before(use.span()), use));
    Colours colours = new Colours(places);
    for (Piece token : Tokens.of(document.language(), document.file())) {
      Symbol.Use use = names.get(Cursor.before(token.span()));
      String type = TYPES_OF_KINDS.get(token.kind());
      if (use != null) {
        colours.add(use.span(), use.symbol().role().tokenType, modifiers(use));
      } else if (type != null) {
        colours.add(token.span(), type, 0);
      }
    }
    return new SemanticTokens(colours.data);
  }

  private static int modifiers(Symbol.Use use) {
    Symbol symbol = use.symbol();
    return (symbol.definitions().contains(use.span()) ? 1 : 0)
        | (symbol.role() == Role.CONSTANT ? 2 : 0)
        | (symbol.isBuiltIn() ? 4 : 0);
  }

  /** Editors take no token that crosses a line, so a long comment goes line by line. */
  private void add(Span token, String type, int modifiers) {
    SourceFile file = token.file();
    for (int line = token.line(); line <= file.line(token.end()); line++) {
      Span whole = file.lineSpan(line);
      Range part =
          places.range(
              new Span(
                  file,
                  Math.max(token.start(), whole.start()),
                  Math.min(token.end(), whole.end())));
      Position start = part.getStart();
      int length = part.getEnd().getCharacter() - start.getCharacter();
      if (length > 0) {
        int down = start.getLine() - previous.getLine();
        int across = start.getCharacter() - (down == 0 ? previous.getCharacter() : 0);
        data.addAll(List.of(down, across, length, TYPES.indexOf(type), modifiers));
        previous = start;
      }
    }
  }
}
