package dev.loopless.g4;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.atn.ATNConfigSet;
import org.antlr.v4.runtime.atn.LexerATNConfig;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.dfa.DFAState;
import org.jspecify.annotations.Nullable;

/**
 * ANTLR's lexer simulator for an interpreted grammar, which reports its work in steps so that the
 * caller can end it by throwing. A user's lexer can take quadratic time, as on many unclosed
 * comments, or worse with recursion.
 */
public class CountingSimulator extends LexerATNSimulator {
  /** The cost of following a path through the grammar, where reading a character costs one. */
  private static final int STEPS_PER_PATH = 10;

  private final LongConsumer spend;

  /** ANTLR remembers where ASCII leads, and would work out any other character anew each time. */
  private final IdentityHashMap<DFAState, Map<Integer, DFAState>> wideEdges =
      new IdentityHashMap<>();

  private @Nullable DFAState accepted;

  public CountingSimulator(Lexer lexer, LongConsumer spend) {
    super(
        lexer, lexer.getATN(), lexer.getInterpreter().decisionToDFA, new PredictionContextCache());
    this.spend = spend;
  }

  /** The index of the rule that made the last match. */
  public int matchedRule() {
    for (ATNConfig path : Objects.requireNonNull(accepted).configs) {
      if (path.state instanceof RuleStopState) {
        return path.state.ruleIndex;
      }
    }
    throw new IllegalStateException("an accepting state has a finished path");
  }

  @Override
  protected void captureSimState(SimState settings, CharStream input, DFAState state) {
    super.captureSimState(settings, input, state);
    accepted = state;
  }

  @Override
  protected @Nullable DFAState getExistingTargetState(DFAState state, int symbol) {
    spend.accept(1);
    return symbol > MAX_DFA_EDGE
        ? wideEdges.getOrDefault(state, Map.of()).get(symbol)
        : super.getExistingTargetState(state, symbol);
  }

  @Override
  protected void addDFAEdge(DFAState from, int symbol, DFAState to) {
    if (symbol > MAX_DFA_EDGE) {
      wideEdges.computeIfAbsent(from, state -> new HashMap<>()).put(symbol, to);
    } else {
      super.addDFAEdge(from, symbol, to);
    }
  }

  @Override
  public void clearDFA() {
    super.clearDFA();
    wideEdges.clear();
  }

  @Override
  protected boolean closure(
      CharStream input,
      LexerATNConfig config,
      ATNConfigSet configs,
      boolean reachedAccept,
      boolean speculative,
      boolean eofIsEpsilon) {
    spend.accept(STEPS_PER_PATH);
    boolean reached =
        super.closure(input, config, configs, reachedAccept, speculative, eofIsEpsilon);
    // ANTLR remembers nothing that depends on a predicate. Here they are all true, so nothing does.
    configs.hasSemanticContext = false;
    return reached;
  }
}
