package dev.loopless.classroom.texts;

import dev.loopless.classroom.interpret.InterpretedGrammar;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.LoopEndState;
import org.antlr.v4.runtime.atn.PlusLoopbackState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.StarLoopEntryState;
import org.antlr.v4.runtime.atn.StarLoopbackState;
import org.antlr.v4.runtime.atn.Transition;

/**
 * Measures the longest finite run in a grammar: how often one character can occur in a text for
 * which no loop is repeated and no recursion taken. A cap on a repetition or on a nesting has to be
 * spelt out in that way, so no cap is higher than this.
 */
final class FiniteRun {
  /** Rules that double one another reach any number, so the count stops here. */
  static final int MOST = 10_000;

  private static final int UNKNOWN = -1;

  private final ToIntFunction<Transition> weight;
  private final int[] skippingLoops;
  private final int[] enteringLoops;

  private FiniteRun(ATN atn, ToIntFunction<Transition> weight) {
    this.weight = weight;
    skippingLoops = new int[atn.states.size()];
    Arrays.fill(skippingLoops, UNKNOWN);
    enteringLoops = skippingLoops.clone();
    // Each rule is measured from its start before any walk begins in its middle.
    Stream.of(atn.ruleToStartState).forEach(this::skippingLoops);
  }

  static int longest(InterpretedGrammar language, Alphabet alphabet) {
    return alphabet.characters().stream()
        .mapToInt(character -> longest(language, character))
        .max()
        .orElse(0);
  }

  private static int longest(InterpretedGrammar language, int character) {
    ATN lexer = language.lexerNetwork();
    FiniteRun inTokens = new FiniteRun(lexer, edge -> matches(edge, character) ? 1 : 0);
    // A token that only a 'type' command makes has no rule to measure.
    int[] perToken = new int[lexer.maxTokenType + 1];
    Arrays.fill(perToken, 1);
    for (int rule = 0; rule < lexer.ruleToStartState.length; rule++) {
      perToken[Math.max(0, lexer.ruleToTokenType[rule])] =
          inTokens.skippingLoops(lexer.ruleToStartState[rule]);
    }
    FiniteRun inSentences =
        new FiniteRun(
            language.parserNetwork(),
            edge ->
                IntStream.range(1, perToken.length)
                    .filter(type -> matches(edge, type))
                    .map(type -> perToken[type])
                    .max()
                    .orElse(0));
    // One token may pass through every mode.
    int lexical = lexer.modeToStartState.stream().mapToInt(inTokens::enteringLoops).sum();
    return Math.min(MOST, Math.max(lexical, inSentences.enteringLoops(language.startState())));
  }

  private static boolean matches(Transition edge, int symbol) {
    return edge.matches(symbol, 0, Character.MAX_CODE_POINT);
  }

  /** The count from a state to the end of its rule, if every starred part is left out. */
  private int skippingLoops(ATNState state) {
    return remembered(
        skippingLoops,
        state,
        edge ->
            state instanceof StarLoopEntryState && !(edge.target instanceof LoopEndState)
                ? 0
                : along(edge) + skippingLoops(next(edge)));
  }

  /**
   * The same, but one starred part may be entered, and one inside that, and so on, since a nesting
   * can lead through them. Entering them all would double the count at each level of precedence.
   */
  private int enteringLoops(ATNState state) {
    if (state instanceof StarLoopbackState) {
      return skippingLoops(state);
    }
    return remembered(
        enteringLoops,
        state,
        edge ->
            Math.max(
                along(edge) + enteringLoops(next(edge)),
                edge instanceof RuleTransition
                    ? enteringLoops(edge.target) + skippingLoops(next(edge))
                    : 0));
  }

  private int remembered(int[] counts, ATNState state, ToIntFunction<Transition> byEdge) {
    if (state instanceof RuleStopState) {
      return 0;
    }
    if (counts[state.stateNumber] == UNKNOWN) {
      // A recursive call finds this 1: it may stand for one item of a capped list.
      counts[state.stateNumber] = 1;
      int most = 0;
      for (Transition edge : state.getTransitions()) {
        if (!(state instanceof PlusLoopbackState) || edge.target instanceof LoopEndState) {
          most = Math.max(most, byEdge.applyAsInt(edge));
        }
      }
      counts[state.stateNumber] = Math.min(MOST, most);
    }
    return counts[state.stateNumber];
  }

  private int along(Transition edge) {
    if (edge instanceof RuleTransition) {
      return skippingLoops(edge.target);
    }
    return edge.isEpsilon() ? 0 : weight.applyAsInt(edge);
  }

  private static ATNState next(Transition edge) {
    return edge instanceof RuleTransition call ? call.followState : edge.target;
  }
}
