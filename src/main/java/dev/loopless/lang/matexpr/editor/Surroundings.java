package dev.loopless.lang.matexpr.editor;

import dev.loopless.front.api.editor.Cursor;
import dev.loopless.front.api.editor.Tokens;
import dev.loopless.highlight.show.Piece;
import dev.loopless.highlight.token.Kind;
import dev.loopless.lang.matexpr.Matexpr;
import dev.loopless.lang.matexpr.syntax.MatexprSyntax;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the tokens before a cursor say of it. No tree can, since that text rarely parses yet. */
final class Surroundings {
  private static final String OPENERS = "([{";
  private static final String CLOSERS = ")]}";

  /**
   * A bracket that is still open.
   *
   * @param callee the names before it, as in {@code geometry.skew(}, if it opens a call
   * @param commas how many since the bracket, or since its semicolon
   * @param keyword the label of the argument being written
   */
  record Bracket(
      char closer,
      List<String> callee,
      int commas,
      boolean pastSemicolon,
      @Nullable String keyword) {}

  private final Cursor cursor;
  private final List<Piece> tokens;

  /** How many tokens lie before the word that is being typed. */
  private final int before;

  private final Span typed;
  private final boolean inText;

  Surroundings(Cursor cursor) {
    this.cursor = cursor;
    tokens = Tokens.of(Matexpr.LANGUAGE, cursor.file());
    int started =
        (int) tokens.stream().takeWhile(token -> token.span().start() < cursor.offset()).count();
    Piece last =
        started > 0 && cursor.touches(tokens.get(started - 1).span())
            ? tokens.get(started - 1)
            : null;
    boolean inWord = last != null && isWord(last);
    before = inWord ? started - 1 : started;
    typed = cursor.back(last != null && inWord ? cursor.offset() - last.span().start() : 0);
    inText =
        last != null
            && EnumSet.of(Kind.COMMENT, Kind.STRING, Kind.ESCAPE, Kind.NUMBER)
                .contains(last.kind());
  }

  private static boolean isWord(Piece token) {
    return EnumSet.of(Kind.IDENTIFIER, Kind.KEYWORD, Kind.CONSTANT, Kind.DIRECTIVE)
            .contains(token.kind())
        || token.span().text().equals("@");
  }

  Cursor cursor() {
    return cursor;
  }

  /** The part of a word that lies before the cursor. */
  Span typed() {
    return typed;
  }

  /** Whether the cursor is in a comment, a string or a number. */
  boolean inText() {
    return inText;
  }

  /** Whether the word being typed follows a dot. */
  boolean followsDot() {
    return text(before - 1).equals(".") && tokens.get(before - 1).span().end() == typed.start();
  }

  /** The names that lead to that dot, as in {@code geometry.} */
  List<String> qualifier() {
    return followsDot() ? path(before - 1) : List.of();
  }

  /** Whether the cursor is between {@code @declare begin} and its {@code end}. */
  boolean inDeclare() {
    for (int at = before - 1; at >= 0 && !text(at).equals("end"); at--) {
      if (text(at).equals("@declare")) {
        return text(at + 1).equals("begin") || tokens.get(at).span().line() == cursor.line();
      }
    }
    return false;
  }

  /** The brackets around the cursor, the innermost first. */
  List<Bracket> brackets() {
    return openAfter(before);
  }

  /** The file with an operand at the cursor, and then the closing brackets that it lacks. */
  SourceFile finished() {
    String closers =
        brackets().stream()
            .limit(openAfter(tokens.size()).size())
            .map(bracket -> String.valueOf(bracket.closer()))
            .collect(Collectors.joining());
    SourceFile file = cursor.file();
    String rest = file.slice(cursor.offset(), file.length());
    return new SourceFile(file.name(), file.slice(0, cursor.offset()) + "x" + closers + rest);
  }

  private List<Bracket> openAfter(int count) {
    Deque<Bracket> open = new ArrayDeque<>();
    for (int at = 0; at < count; at++) {
      String text = text(at);
      if (text.length() == 1 && OPENERS.contains(text)) {
        char closer = CLOSERS.charAt(OPENERS.indexOf(text));
        open.push(
            new Bracket(
                closer,
                closer == ')' ? path(text(at - 1).equals(".") ? at - 1 : at) : List.of(),
                0,
                false,
                null));
      } else if (text.length() == 1 && CLOSERS.contains(text)) {
        open.poll();
      } else if (!open.isEmpty()) {
        open.push(advanced(open.pop(), at));
      }
    }
    return List.copyOf(open);
  }

  private Bracket advanced(Bracket open, int token) {
    return switch (text(token)) {
      case "," -> new Bracket(open.closer, open.callee, open.commas + 1, open.pastSemicolon, null);
      case ";" -> new Bracket(open.closer, open.callee, 0, true, null);
      case "=" ->
          new Bracket(open.closer, open.callee, open.commas, open.pastSemicolon, text(token - 1));
      default -> open;
    };
  }

  /** The names, joined by dots, that end where a token starts. */
  private List<String> path(int token) {
    List<String> names = new ArrayList<>();
    for (int at = token - 1; isNameBefore(at + 1); at -= 2) {
      names.add(0, MatexprSyntax.name(text(at)));
      if (!text(at - 1).equals(".")) {
        break;
      }
    }
    return names;
  }

  private boolean isNameBefore(int token) {
    return token > 0
        && tokens.get(token - 1).kind() == Kind.IDENTIFIER
        && tokens.get(token - 1).span().end() == tokens.get(token).span().start();
  }

  private String text(int token) {
    return token < 0 || token >= tokens.size() ? "" : tokens.get(token).span().text();
  }
}
