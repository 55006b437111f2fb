package dev.loopless.lang.matlab.syntax;

import dev.loopless.grammar.MatlabLexer;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Parsing;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.Set;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** The grammar's lexer, and the text just ahead of it, for what depends on the place of a token. */
final class Characters {
  private final SourceFile file;
  private final Set<Integer> skippedLines;
  private final MatlabLexer lexer;
  private final CharStream input;

  /** The skipped lines are read as comments. */
  Characters(SourceFile file, Set<Integer> skippedLines) {
    this.skippedLines = skippedLines;
    this.file = file;
    lexer = Parsing.lexer(file, MatlabLexer::new);
    input = lexer.getInputStream();
  }

  /** The character so far ahead, from 0. The text ends in any number of line ends. */
  int peek(int ahead) {
    int found = input.LA(ahead + 1);
    return found == Token.EOF ? '\n' : found;
  }

  boolean isAt(int ahead, String text) {
    for (int i = 0; i < text.length(); i++) {
      if (peek(ahead + i) != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  boolean isAnyOf(int ahead, String characters) {
    return characters.indexOf(peek(ahead)) >= 0;
  }

  /** How far ahead the first character is that is no space, looking from some way ahead. */
  int pastSpaces(int from) {
    int ahead = from;
    while (isAnyOf(ahead, " \t\r")) {
      ahead++;
    }
    return ahead;
  }

  /** Whether only spaces lie between some way ahead and the end of the statement. */
  boolean endsStatement(int from) {
    return isAnyOf(pastSpaces(from), "\n,;%#");
  }

  int lineEnd(int from) {
    int ahead = from;
    while (peek(ahead) != '\n') {
      ahead++;
    }
    return ahead;
  }

  void skip(int count) {
    input.seek(Math.min(input.size(), input.index() + count));
  }

  /** Reads the next characters as one token. */
  CommonToken take(int type, int length) {
    CommonToken token = new CommonToken(type);
    token.setStartIndex(input.index());
    skip(length);
    token.setStopIndex(input.index() - 1);
    return token;
  }

  /** The next token, hidden ones too. A value and the transposes that touch it come apart. */
  CommonToken next() {
    if (!skippedLines.isEmpty()
        && peek(0) != '\n'
        && skippedLines.contains(file.line(input.index()))) {
      return take(MatlabLexer.LINE_COMMENT, lineEnd(0));
    }
    if (isAlone(0, '{')) {
      return startsLine()
          ? take(MatlabLexer.BLOCK_COMMENT, blockComment())
          : take(MatlabLexer.LINE_COMMENT, lineEnd(0));
    }
    CommonToken token = (CommonToken) lexer.nextToken();
    return switch (token.getType()) {
      case MatlabLexer.TRANSPOSED_NAME ->
          cut(token, typeOf(unquoted(token)), unquoted(token).length());
      case MatlabLexer.TRANSPOSED_NUMBER ->
          number(cut(token, MatlabLexer.NUMBER, unquoted(token).length()));
      case MatlabLexer.NUMBER -> number(token);
      case MatlabLexer.TRANSPOSED_BRACKET -> cut(token, typeOf(unquoted(token)), 1);
      case MatlabLexer.TRANSPOSES -> cut(token, MatlabLexer.TRANSPOSE, 2);
      case MatlabLexer.STEP -> endsStatement(0) ? token : cut(token, MatlabLexer.SIGN, 1);
      default -> token;
    };
  }

  /** In {@code 1./x} the dot belongs to the operator, and in {@code 1...} to the continuation. */
  private CommonToken number(CommonToken token) {
    boolean yields =
        input.LA(-1) == '.' && (isAnyOf(0, "*/\\^'") || (isAt(0, "..") && peek(2) != '.'));
    return yields
        ? cut(token, MatlabLexer.NUMBER, token.getStopIndex() - token.getStartIndex())
        : token;
  }

  private static String unquoted(Token token) {
    return token.getText().substring(0, token.getText().indexOf('\''));
  }

  private static int typeOf(String text) {
    String literal = "'" + text + "'";
    for (int type = 1; type <= MatlabLexer.VOCABULARY.getMaxTokenType(); type++) {
      if (literal.equals(MatlabLexer.VOCABULARY.getLiteralName(type))) {
        return type;
      }
    }
    return MatlabLexer.NAME;
  }

  /** Keeps the start of the last token, and reads the rest again. */
  private CommonToken cut(CommonToken token, int type, int length) {
    input.seek(token.getStartIndex() + length);
    // The lexer remembers having seen the end of the text.
    lexer._hitEOF = false;
    token.setType(type);
    token.setStopIndex(input.index() - 1);
    return token;
  }

  /** Whether only spaces lie between the start of the line and here. */
  private boolean startsLine() {
    int back = -1;
    while (input.LA(back) == ' ' || input.LA(back) == '\t') {
      back--;
    }
    return input.LA(back) == '\n' || input.LA(back) == Token.EOF;
  }

  private boolean isAlone(int ahead, char brace) {
    return isAnyOf(ahead, "%#") && peek(ahead + 1) == brace && peek(pastSpaces(ahead + 2)) == '\n';
  }

  /**
   * The length of a block comment with its last line end. Its marks count only alone on their
   * lines, which a lexer rule cannot say. One that is not closed runs to the end of the file.
   */
  private int blockComment() {
    int mark = peek(0);
    int ahead = 0;
    int depth = 0;
    do {
      ahead = pastSpaces(ahead);
      if (peek(ahead) == mark) {
        depth += isAlone(ahead, '{') ? 1 : isAlone(ahead, '}') ? -1 : 0;
      }
      ahead = lineEnd(ahead) + 1;
    } while (depth > 0 && input.index() + ahead < input.size());
    return ahead;
  }

  DiagnosticException error(Token token, String message) {
    return new DiagnosticException(Span.of(file, token), message);
  }

  String text(Token token) {
    return Span.of(file, token).text();
  }
}
