package dev.loopless.highlight.show;

import dev.loopless.g4.CountingSimulator;
import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.Kinds;
import dev.loopless.highlight.token.RuleAutomata;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.LexerInterpreter;
import org.antlr.v4.runtime.LexerNoViableAltException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.tool.LexerGrammar;

/** ANTLR's lexer, made to account for every character: also those it skips or cannot match. */
public final class CoveringLexer extends LexerInterpreter {
  private static final long STEPS_PER_CHARACTER = 100;
  private static final long STEPS_IN_ANY_CASE = 30_000_000;

  /** Beyond this many empty tokens in a row, the lexer is taken to be stuck. */
  private static final int MOST_EMPTY_TOKENS = 100;

  private final SourceFile file;
  private final RuleAutomata lexicon;
  private final CountingSimulator simulator;
  private final List<Piece> pieces = new ArrayList<>();

  /** Those parts of an unfinished token that have a kind of their own. */
  private final List<Piece> early = new ArrayList<>();

  private long stepsLeft;
  private int covered;

  /** How far the lexer has come: in its input, and in the file. */
  private int read;

  private int offset;

  private CoveringLexer(LexerInterpreter model, RuleAutomata lexicon, SourceFile file) {
    super(
        model.getGrammarFileName(),
        model.getVocabulary(),
        List.of(model.getRuleNames()),
        List.of(),
        List.of(model.getModeNames()),
        model.getATN(),
        model.getInputStream());
    this.file = file;
    this.lexicon = lexicon;
    stepsLeft = STEPS_IN_ANY_CASE + STEPS_PER_CHARACTER * file.length();
    simulator = new CountingSimulator(this, this::spend);
    setInterpreter(simulator);
  }

  /** Cuts a whole file into pieces. */
  public static List<Piece> scan(
      LexerGrammar grammar, RuleAutomata lexicon, Kinds kinds, SourceFile file) {
    String text = lexicon.wantsCrLf() ? file.text().replace("\n", "\r\n") : file.text();
    return new CoveringLexer(
            grammar.createLexerInterpreter(CharStreams.fromString(text)), lexicon, file)
        .scan(kinds);
  }

  private List<Piece> scan(Kinds kinds) {
    for (int emptyTokens = 0; _input.index() < _input.size(); ) {
      int start = _input.index();
      int from = offset();
      _type = Token.INVALID_TYPE;
      try {
        simulator.match(_input, _mode);
        emptyTokens = _input.index() == start ? emptyTokens + 1 : 0;
        Span matched = new Span(file, from, offset());
        Optional<Kind> kind = kinds.of(lexicon.rule(simulator.matchedRule()), matched);
        if (emptyTokens > MOST_EMPTY_TOKENS) {
          _input.consume();
          finish(Kind.INVALID);
        } else if (_type == MORE) {
          kind.ifPresent(own -> early.add(new Piece(matched, own)));
        } else {
          finish(kind.orElse(Kind.PLAIN));
        }
      } catch (LexerNoViableAltException e) {
        recover(e);
        finish(Kind.INVALID);
      }
    }
    finish(Kind.INVALID);
    return pieces;
  }

  /** The lexer's place in the file, which lacks the carriage returns that were put in. */
  private int offset() {
    for (; read < _input.index(); read++) {
      int back = read - _input.index();
      boolean wasPutIn =
          lexicon.wantsCrLf()
              && _input.LA(back) == '\r'
              && _input.LA(back == -1 ? 1 : back + 1) == '\n';
      offset += wasPutIn ? 0 : 1;
    }
    return offset;
  }

  private void finish(Kind kind) {
    for (Piece part : early) {
      cover(part.span().start(), kind);
      cover(part.span().end(), part.kind());
    }
    early.clear();
    cover(offset(), kind);
  }

  private void cover(int end, Kind kind) {
    if (end > covered) {
      pieces.add(new Piece(new Span(file, covered, end), kind));
      covered = end;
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

  private void spend(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw new DiagnosticException(
          new Span(file, covered, covered + 1),
          "the lexer takes too long here: look for a token that is never closed, or is nested very deeply");
    }
  }
}
