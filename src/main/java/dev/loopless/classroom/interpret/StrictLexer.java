package dev.loopless.classroom.interpret;

import dev.loopless.g4.CountingSimulator;
import java.util.ArrayList;
import java.util.EmptyStackException;
import java.util.List;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.IntStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.LexerInterpreter;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNConfigSet;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.dfa.DFAState;
import org.antlr.v4.tool.LexerGrammar;
import org.jspecify.annotations.Nullable;

/**
 * ANTLR's lexer interpreter, made strict and finite. Left alone it drops characters that no rule
 * matches, and never ends if a rule matches the empty text. Here both end the tokens with a fault.
 */
final class StrictLexer {
  /** Empty matches are legal, to change mode; this many in one place is a loop. */
  private static final int MOST_EMPTY_MATCHES = 16;

  /**
   * The tokens that a parser would see, ending in {@code EOF}.
   *
   * @param settled how many of them would be the same in any text that starts with this one
   * @param fault why the lexer gave up, in which case a token of no valid type marks the place
   */
  record Scan(List<Token> tokens, int settled, @Nullable Fault fault) {}

  enum Fault {
    NO_MATCH,
    NO_MODE,
    ENDLESS
  }

  private static final class Abort extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Fault fault;

    Abort(Fault fault) {
      super(null, null, false, false);
      this.fault = fault;
    }
  }

  private final LexerInterpreter lexer;
  private final Budget budget;
  private boolean wantedMore;
  private int emptyMatches;

  StrictLexer(LexerGrammar grammar, Budget budget) {
    this.budget = budget;
    lexer = grammar.createLexerInterpreter(CharStreams.fromString(""));
    lexer.setInterpreter(new Simulator(lexer));
  }

  ATN atn() {
    return lexer.getATN();
  }

  void forget() {
    lexer.getInterpreter().clearDFA();
  }

  Scan scan(String text, int mode) {
    lexer.setInputStream(CharStreams.fromString(text));
    if (mode != Lexer.DEFAULT_MODE) {
      lexer.pushMode(mode);
    }
    wantedMore = false;
    emptyMatches = 0;
    List<Token> tokens = new ArrayList<>();
    int settled = 0;
    try {
      for (Token token = lexer.nextToken();
          token.getType() != Token.EOF;
          token = lexer.nextToken()) {
        if (token.getChannel() == Token.DEFAULT_CHANNEL) {
          tokens.add(token);
          settled += wantedMore ? 0 : 1;
        }
      }
      tokens.add(marker(Token.EOF, lexer.getCharIndex()));
      return new Scan(tokens, settled, null);
    } catch (Abort | EmptyStackException e) {
      tokens.add(marker(Token.INVALID_TYPE, lexer._tokenStartCharIndex));
      tokens.add(marker(Token.EOF, lexer._tokenStartCharIndex));
      Fault fault = e instanceof Abort abort ? abort.fault : Fault.NO_MODE;
      return new Scan(tokens, settled + (wantedMore ? 0 : 1), fault);
    }
  }

  private static Token marker(int type, int offset) {
    CommonToken token = new CommonToken(type, "");
    token.setStartIndex(offset);
    token.setStopIndex(offset - 1);
    return token;
  }

  private final class Simulator extends CountingSimulator {
    private boolean matched;

    Simulator(LexerInterpreter lexer) {
      super(lexer, budget::spend);
    }

    @Override
    public int match(CharStream input, int mode) {
      int start = input.index();
      matched = input.LA(1) == IntStream.EOF;
      int type = super.match(input, mode);
      emptyMatches = input.index() == start ? emptyMatches + 1 : 0;
      if (emptyMatches > MOST_EMPTY_MATCHES) {
        throw new Abort(Fault.ENDLESS);
      }
      return type;
    }

    @Override
    protected void captureSimState(SimState settings, CharStream input, DFAState state) {
      matched = true;
      super.captureSimState(settings, input, state);
    }

    @Override
    protected int failOrAccept(
        SimState accepted, CharStream input, ATNConfigSet reach, int symbol) {
      if (!matched) {
        throw new Abort(Fault.NO_MATCH);
      }
      return super.failOrAccept(accepted, input, reach, symbol);
    }

    @Override
    protected @Nullable DFAState getExistingTargetState(DFAState state, int symbol) {
      if (symbol == IntStream.EOF && !wantedMore) {
        wantedMore =
            state.configs.stream().anyMatch(each -> !(each.state instanceof RuleStopState));
      }
      return super.getExistingTargetState(state, symbol);
    }
  }
}
