package dev.loopless.classroom.interpret;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;

/** The roles of a grammar's parser rules, told from their shape because their names are free. */
final class Rules {
  private final ATN atn;
  private final List<BitSet> calls;
  private final BitSet mentioningEof = new BitSet();

  Rules(ATN atn) {
    this.atn = atn;
    calls = Stream.generate(BitSet::new).limit(atn.ruleToStartState.length).toList();
    for (ATNState state : atn.states) {
      for (Transition edge : state == null ? new Transition[0] : state.getTransitions()) {
        if (edge instanceof RuleTransition call) {
          calls.get(state.ruleIndex).set(call.target.ruleIndex);
        } else if (edge.matches(Token.EOF, 0, 0)) {
          mentioningEof.set(state.ruleIndex);
        }
      }
    }
  }

  /**
   * The rule that reads a whole text: one that reaches {@code EOF} before one that does not, then
   * the one that reaches the most rules, then the first.
   */
  int start() {
    int[] scores =
        IntStream.range(0, calls.size())
            .map(rule -> reach(rule).cardinality() + (reachesEof(rule) ? calls.size() : 0))
            .toArray();
    return IntStream.range(0, scores.length)
        .reduce(0, (best, rule) -> scores[rule] > scores[best] ? rule : best);
  }

  boolean reachesEof(int rule) {
    return reach(rule).intersects(mentioningEof);
  }

  /** The given rules, and every rule whose match can be the whole match of one of them. */
  BitSet levels(List<Integer> rules) {
    return reachable(rules, this::soleCalls);
  }

  private BitSet reach(int rule) {
    return reachable(List.of(rule), calls::get);
  }

  private BitSet soleCalls(int rule) {
    BitSet callees = new BitSet();
    reachable(
        List.of(atn.ruleToStartState[rule].stateNumber),
        number -> {
          BitSet next = new BitSet();
          ATNState state = atn.states.get(number);
          for (Transition edge : state.getTransitions()) {
            if (edge instanceof RuleTransition call) {
              if (canEnd(call.followState)) {
                callees.set(call.target.ruleIndex);
              }
              next.set(call.followState.stateNumber, canEnd(call.target));
            } else if (edge.isEpsilon() && !(state instanceof RuleStopState)) {
              next.set(edge.target.stateNumber);
            }
          }
          return next;
        });
    return callees;
  }

  private boolean canEnd(ATNState state) {
    return atn.nextTokens(state).contains(Token.EPSILON);
  }

  private static BitSet reachable(List<Integer> roots, IntFunction<BitSet> successors) {
    BitSet reached = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      int node = pending.pop();
      if (!reached.get(node)) {
        reached.set(node);
        successors.apply(node).stream().forEach(pending::push);
      }
    }
    return reached;
  }
}
