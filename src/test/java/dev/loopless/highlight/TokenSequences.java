package dev.loopless.highlight;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.LexerInterpreter;
import org.antlr.v4.runtime.LexerNoViableAltException;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.tool.LexerGrammar;

/**
 * Random texts for a lexer: walks through its ATN, often with nothing between them and sometimes
 * cut short, so that tokens run into each other. It shares no code with the translation.
 */
final class TokenSequences {
  private static final int[] AWKWARD = "ab1 \n\n*/\"'\\#=[]{}$é😀".codePoints().toArray();
  private static final int LONGEST_WALK = 300;
  private static final int DEEPEST_WALK = 8;

  private final LexerGrammar grammar;
  private final LexerInterpreter lexer;
  private final Random random;
  private int furthest;

  TokenSequences(LexerGrammar grammar, long seed) {
    this.grammar = grammar;
    random = new Random(seed);
    lexer = grammar.createLexerInterpreter(CharStreams.fromString(""));
    DFA[] cache = lexer.getInterpreter().decisionToDFA;
    lexer.setInterpreter(
        new LexerATNSimulator(lexer, lexer.getATN(), cache, null) {
          @Override
          public void consume(CharStream input) {
            super.consume(input);
            furthest = input.index();
          }
        });
  }

  String next() {
    StringBuilder text = new StringBuilder();
    for (int tokens = 1 + random.nextInt(12); tokens > 0; tokens--) {
      isSettled(text.toString());
      int[] token = walk(grammar.atn.modeToStartState.get(lexer._mode));
      int length = random.nextInt(12) == 0 ? random.nextInt(token.length + 1) : token.length;
      text.append(new String(token, 0, length))
          .append(List.of("", "", "", " ", " ", "\n").get(random.nextInt(6)));
    }
    return text + "\n";
  }

  /**
   * Whether the lexer gets through a text without taking back a line end, or an unfinished token.
   * No engine that sees a line at a time can follow it there.
   */
  boolean isSettled(String text) {
    CharStream input = CharStreams.fromString(text);
    lexer.setInputStream(input);
    // Spare modes keep a stray popMode from crashing the lexer.
    lexer._modeStack.addAll(new int[2 * text.length()]);
    boolean settled = true;
    boolean unfinished = false;
    for (int empty = 0; input.index() < input.size() && empty < 10; ) {
      int start = input.index();
      furthest = start;
      lexer._type = 0;

      try {
        lexer.getInterpreter().match(input, lexer._mode);
        unfinished = lexer._type == Lexer.MORE;
        settled &= !hasLineEnd(input, input.index());
      } catch (LexerNoViableAltException e) {
        settled &= !unfinished && !hasLineEnd(input, start);
        lexer.recover(e);
      }
      empty = input.index() == start ? empty + 1 : 0;
    }
    return settled && !unfinished && input.index() == input.size();
  }

  private boolean hasLineEnd(CharStream input, int from) {
    return from < furthest && input.getText(Interval.of(from, furthest - 1)).contains("\n");
  }

  private int[] walk(ATNState start) {
    StringBuilder text = new StringBuilder();
    Deque<ATNState> returns = new ArrayDeque<>();
    ATNState state = start;
    for (int step = 0;
        step < LONGEST_WALK && returns.size() < DEEPEST_WALK && state != null;
        step++) {
      if (state instanceof RuleStopState || state.getNumberOfTransitions() == 0) {
        state = returns.poll();
        continue;
      }
      Transition transition = state.transition(random.nextInt(state.getNumberOfTransitions()));
      if (transition instanceof RuleTransition call) {
        returns.push(call.followState);
      } else if (!transition.isEpsilon()) {
        character(transition, text);
      }
      state = transition.target;
    }
    return text.codePoints().toArray();
  }

  /** Editors keep carriage returns to themselves, and Vim joins a mark to the letter before it. */
  private void character(Transition transition, StringBuilder text) {
    for (int attempt = 0; attempt < 50; attempt++) {
      int candidate = AWKWARD[random.nextInt(AWKWARD.length)];
      if (transition.label() != null && random.nextInt(3) > 0) {
        List<Interval> ranges = transition.label().getIntervals();
        Interval range = ranges.get(random.nextInt(1 + random.nextInt(ranges.size())));
        candidate = range.a + random.nextInt(range.length());
      }
      boolean printable =
          candidate == '\n' || candidate == '\t' || (candidate >= ' ' && !isMark(candidate));
      if (printable && transition.matches(candidate, 0, Character.MAX_CODE_POINT)) {
        text.appendCodePoint(candidate);
        return;
      }
    }
  }

  private static boolean isMark(int codePoint) {
    return Character.toString(codePoint).matches("[\\p{M}\\p{Cn}\\p{Cs}\uFEFF\\p{IsArabic}]");
  }
}
