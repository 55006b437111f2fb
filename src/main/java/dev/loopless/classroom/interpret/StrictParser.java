package dev.loopless.classroom.interpret;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserInterpreter;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.atn.ATNConfigSet;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.BlockStartState;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.EpsilonTransition;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PlusLoopbackState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.StarLoopbackState;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.dfa.DFAState;
import org.antlr.v4.tool.Grammar;
import org.jspecify.annotations.Nullable;

/** ANTLR's parser interpreter, made to stop at the first error or when its budget runs out. */
final class StrictParser extends ParserInterpreter {

  /**
   * Take this alternative at the parse's nth prediction.
   *
   * @param overlapping the rule, if the choice is between alternatives that it parts with a bar,
   *     rather than whether to take a loop or an optional part
   */
  record Detour(int prediction, int alternative, @Nullable String overlapping) {}

  /**
   * One parse.
   *
   * @param tree null after an error
   * @param next the token at fault, or else the first one not consumed
   * @param seen how many tokens were looked at
   * @param detours where another alternative might have done as well
   */
  record Attempt(@Nullable ParserRuleContext tree, Token next, int seen, List<Detour> detours) {}

  /** A loop in one use of its rule. */
  private record Loop(ParserRuleContext use, ATNState end) {}

  private final Budget budget;
  private @Nullable Map<Loop, Integer> loops;
  private List<Detour> detours = new ArrayList<>();
  private @Nullable Detour forced;
  private int predictions;
  private int seen;

  StrictParser(Grammar grammar, Budget budget) {
    super(
        grammar.fileName,
        grammar.getVocabulary(),
        List.of(grammar.getRuleNames()),
        grammar.createParserInterpreter(null).getATN(),
        null);
    this.budget = budget;
    setInterpreter(new Simulator(atn));
    setErrorHandler(new Stopper());
  }

  /**
   * Prediction takes a rule that is called somewhere to be followed by what follows those calls, so
   * it rejects the end of the text in {@code s : A s | EOF}. This adds a caller that just stops.
   */
  void letStart(int rule) {
    RuleStopState stop = atn.ruleToStopState[rule];
    if (stop.getNumberOfTransitions() > 0) {
      RuleStopState outside = new RuleStopState();
      outside.setRuleIndex(rule);
      atn.addState(outside);
      stop.addTransition(new EpsilonTransition(outside));
    }
  }

  Attempt attempt(List<Token> tokens, int rule, @Nullable Detour detour) {
    setTokenStream(
        new BufferedTokenStream(new ListTokenSource(tokens)) {
          @Override
          public Token LT(int ahead) {
            Token token = super.LT(ahead);
            seen = ahead > 0 ? Math.max(seen, token.getTokenIndex() + 1) : seen;
            return token;
          }
        });
    _parentContextStack.clear();
    setState(ATNState.INVALID_STATE_NUMBER);

    detours = new ArrayList<>();
    forced = detour;
    predictions = 0;
    seen = 0;
    try {
      ParserRuleContext tree = parse(rule);
      return new Attempt(tree, getCurrentToken(), seen, detours);
    } catch (Stop stop) {
      return new Attempt(null, stop.offender, seen, detours);
    }
  }

  Turns turns(List<Token> tokens, int rule) {
    Map<Loop, Integer> counted = new HashMap<>();
    loops = counted;
    try {
      ParserRuleContext tree = attempt(tokens, rule, null).tree();
      if (tree == null) {
        return new Turns(0, 0);
      }
      int looped = counted.values().stream().max(Integer::compare).orElse(0);
      return new Turns(
          tokens.size(), Math.max(looped, nesting(tree, new int[getRuleNames().length])));
    } finally {
      loops = null;
    }
  }

  /** How often one rule lies inside itself, given how often each is open around the tree. */
  private static int nesting(ParserRuleContext tree, int[] open) {
    int most = ++open[tree.getRuleIndex()];
    for (ParserRuleContext child : tree.getRuleContexts(ParserRuleContext.class)) {
      most = Math.max(most, nesting(child, open));
    }
    open[tree.getRuleIndex()]--;
    return most;
  }

  /** Drops the predictions remembered so far, which are what takes memory. */
  void forget() {
    getInterpreter().clearDFA();
  }

  @Override
  protected void visitState(ATNState state) {
    budget.spend(1);
    if (loops != null
        && (state instanceof StarLoopbackState || state instanceof PlusLoopbackState)) {
      loops.merge(new Loop(getContext(), state), 1, Integer::sum);
    }
    super.visitState(state);
  }

  private final class Simulator extends ParserATNSimulator {
    Simulator(ATN network) {
      super(StrictParser.this, network, StrictParser.this.decisionToDFA, null);
    }

    @Override
    public int adaptivePredict(TokenStream input, int decision, ParserRuleContext context) {
      predictions++;
      return forced != null && forced.prediction() == predictions
          ? forced.alternative()
          : super.adaptivePredict(input, decision, context);
    }

    @Override
    protected DFAState getExistingTargetState(DFAState state, int token) {
      budget.spend(1);
      return super.getExistingTargetState(state, token);
    }

    @Override
    protected void closureCheckingStopState(
        ATNConfig config,
        ATNConfigSet configs,
        Set<ATNConfig> busy,
        boolean collectPredicates,
        boolean fullContext,
        int depth,
        boolean eofIsEpsilon) {
      budget.spend(Budget.CLOSURE);
      super.closureCheckingStopState(
          config, configs, busy, collectPredicates, fullContext, depth, eofIsEpsilon);
    }

    @Override
    protected NoViableAltException noViableAlt(
        TokenStream input, ParserRuleContext context, ATNConfigSet configs, int start) {
      return new DeadEnd(parser, input, configs, context);
    }

    @Override
    protected void reportAmbiguity(
        DFA dfa,
        DFAState state,
        int start,
        int stop,
        boolean exact,
        BitSet alternatives,
        ATNConfigSet configs) {
      DecisionState choice = dfa.atnStartState;
      int usual = alternatives.nextSetBit(0);
      for (int other : alternatives.stream().skip(1).toArray()) {
        boolean overlaps = isWritten(choice, usual) && isWritten(choice, other);
        detours.add(
            new Detour(predictions, other, overlaps ? getRuleNames()[choice.ruleIndex] : null));
      }
    }

    /** An optional block has one alternative more than its text, which leads straight past it. */
    private static boolean isWritten(DecisionState choice, int alternative) {
      return choice instanceof BlockStartState block
          && !block.transition(alternative - 1).target.equals(block.endState);
    }
  }

  /** Most texts tried are wrong, so giving up must not pay for a stack trace. */
  private static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Token offender;

    Stop(Token offender) {
      super(null, null, false, false);
      this.offender = offender;
    }
  }

  private static final class DeadEnd extends NoViableAltException {
    private static final long serialVersionUID = 1;

    DeadEnd(Parser parser, TokenStream input, ATNConfigSet configs, ParserRuleContext context) {
      super(parser, input, input.LT(1), input.LT(1), configs, context);
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }

  private static final class Stopper extends BailErrorStrategy {
    @Override
    public void reportError(Parser parser, RecognitionException error) {
      throw new Stop(error.getOffendingToken());
    }

    @Override
    public Token recoverInline(Parser parser) {
      throw new Stop(parser.getCurrentToken());
    }
  }
}
