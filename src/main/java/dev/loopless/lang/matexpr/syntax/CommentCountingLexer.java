package dev.loopless.lang.matexpr.syntax;

import dev.loopless.grammar.MatexprLexer;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;

/**
 * The grammar's lexer, but it finds the end of a block comment by counting. ANTLR follows every way
 * of pairing nested openers, which takes minutes on a few kilobytes of them.
 */
final class CommentCountingLexer extends MatexprLexer {
  CommentCountingLexer(CharStream input) {
    super(input);
  }

  @Override
  public Token nextToken() {
    if (!isAt('#', '=')) {
      return super.nextToken();
    }
    int start = _input.index();
    int line = getLine();
    int column = getCharPositionInLine();
    int depth = 0;
    do {
      int change = isAt('#', '=') ? 1 : isAt('=', '#') ? -1 : 0;
      depth += change;
      for (int i = 0; i <= Math.abs(change); i++) {
        getInterpreter().consume(_input);
      }
    } while (depth > 0 && _input.LA(1) != EOF);
    return depth == 0
        ? _factory.create(
            _tokenFactorySourcePair,
            BLOCK_COMMENT,
            null,
            HIDDEN,
            start,
            _input.index() - 1,
            line,
            column)
        : _factory.create(
            _tokenFactorySourcePair,
            MatexprLexer.UNCLOSED_COMMENT,
            null,
            DEFAULT_TOKEN_CHANNEL,
            start,
            start + 1,
            line,
            column);
  }

  private boolean isAt(char first, char second) {
    return _input.LA(1) == first && _input.LA(2) == second;
  }
}
