package dev.loopless.highlight.show;

import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.Kinds;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.LexerInterpreter;
import org.antlr.v4.runtime.LexerNoViableAltException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNConfigSet;
import org.antlr.v4.runtime.atn.LexerATNConfig;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.tool.LexerGrammar;

/** ANTLR's lexer, made to account for every character: also those it skips or cannot match. */
public final class Scanner extends LexerInterpreter {
  /** A lexer can take quadratic time, as on many unclosed comments, or worse with recursion. */
  private static final long STEPS_PER_CHARACTER = 100;

  private static final long STEPS_IN_ANY_CASE = 30_000_000;
  private static final int STEPS_PER_PATH = 10;

  /** Beyond this many empty tokens in a row, the lexer is taken to be stuck. */
  private static final int MOST_EMPTY_TOKENS = 100;

  private final SourceFile file;
  private final List<Piece> pieces = new ArrayList<>();
  private long stepsLeft;
  private int covered;

  private Scanner(LexerInterpreter model, SourceFile file) {
    super(
        model.getGrammarFileName(),
        model.getVocabulary(),
        List.of(model.getRuleNames()),
        List.of(),
        List.of(model.getModeNames()),
        model.getATN(),
        model.getInputStream());
    this.file = file;
    stepsLeft = STEPS_IN_ANY_CASE + STEPS_PER_CHARACTER * file.length();
    setInterpreter(new CountingSimulator());
  }

  /** Cuts a whole file into pieces. */
  public static List<Piece> scan(LexerGrammar grammar, Kinds kinds, SourceFile file) {
    return new Scanner(grammar.createLexerInterpreter(CharStreams.fromString(file.text())), file)
        .scan(kinds);
  }

  private List<Piece> scan(Kinds kinds) {
    for (int emptyTokens = 0; _input.index() < file.length(); ) {
      int start = _input.index();
      _type = Token.INVALID_TYPE;
      try {
        int matched = getInterpreter().match(_input, _mode);
        emptyTokens = _input.index() == start ? emptyTokens + 1 : 0;
        if (emptyTokens > MOST_EMPTY_TOKENS) {
          _input.consume();
          finish(Kind.INVALID);
        } else if (_type != MORE) {
          finish(kinds.ofType(_type == Token.INVALID_TYPE ? matched : _type));
        }
      } catch (LexerNoViableAltException e) {
        recover(e);
        finish(Kind.INVALID);
      }
    }
    finish(Kind.INVALID);
    return pieces;
  }

  private void finish(Kind kind) {
    if (_input.index() > covered) {
      pieces.add(new Piece(new Span(file, covered, _input.index()), kind));
      covered = _input.index();
    }
  }

  @Override
  public void skip() {}

  @Override
  public int popMode() {
    if (_modeStack.isEmpty()) {
      _modeStack.push(DEFAULT_MODE);
    }
    return super.popMode();
  }

  private void spend(int steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw new DiagnosticException(
          new Span(file, covered, covered + 1),
          "the lexer takes too long here: look for a token that is never closed, or is nested very deeply");
    }
  }

  private final class CountingSimulator extends LexerATNSimulator {
    CountingSimulator() {
      super(Scanner.this, Scanner.this.atn, _decisionToDFA, _sharedContextCache);
    }

    @Override
    public void consume(CharStream input) {
      spend(1);
      super.consume(input);
    }

    @Override
    protected boolean closure(
        CharStream input,
        LexerATNConfig config,
        ATNConfigSet configs,
        boolean accepted,
        boolean speculative,
        boolean atEnd) {
      spend(STEPS_PER_PATH);
      return super.closure(input, config, configs, accepted, speculative, atEnd);
    }
  }
}
