package dev.loopless.lang.uir;

import dev.loopless.grammar.UirLexer;
import dev.loopless.grammar.UirParser;
import dev.loopless.source.Parsing;
import dev.loopless.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Token;

/**
 * Parses a file one line at a time. Only that line's tokens and tree are held, so that a million
 * lines need little memory, and a mistake in one line spoils no other.
 */
final class LineParser {
  private final SourceFile file;
  private final UirLexer lexer;
  private final UirParser parser = new UirParser(null);
  private final List<Token> tokens = new ArrayList<>();

  LineParser(SourceFile file) {
    this.file = file;
    lexer = Parsing.lexer(file, UirLexer::new);
  }

  /** The tokens of a line, without its comment. They are valid until the next call. */
  List<Token> tokens(int line) {
    lexer.reset();
    lexer.getInputStream().seek(file.lineStart(line));
    tokens.clear();
    for (Token token = lexer.nextToken();
        token.getType() != UirLexer.NEWLINE && token.getType() != Token.EOF;
        token = lexer.nextToken()) {
      if (token.getChannel() == Token.DEFAULT_CHANNEL) {
        tokens.add(token);
      }
    }
    return tokens;
  }

  /** Parses the tokens of a line that has some, or throws its syntax error. */
  UirParser.LineContext parse(List<Token> line) {
    parser.setTokenStream(new CommonTokenStream(new ListTokenSource(line)));
    return Parsing.parse(
            parser,
            UirParser::singleLine,
            failure -> new SyntaxErrors(file, line).describe(failure.found()))
        .line();
  }
}
