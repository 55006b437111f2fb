package dev.loopless.highlight.automaton;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;

/**
 * How a lexer's rules use each other. A <em>nesting call</em> is a recursive call of a rule that is
 * called within a loop, as in {@code BLOCK: '{' (BLOCK | ~[{}])* '}'}.
 */
public final class CallGraph {
  private final ATN atn;
  private final WorkLimit budget;
  private final Map<Integer, List<Transition>> bodies = new HashMap<>();
  private final Set<RuleTransition> recursiveCalls = new HashSet<>();
  private final BitSet nestingRules = new BitSet();
  private final BitSet nestingLoops = new BitSet();

  public CallGraph(ATN atn, WorkLimit budget) {
    this.atn = atn;
    this.budget = budget;
    for (int rule = 0; rule < atn.ruleToStartState.length; rule++) {
      for (Transition transition : body(rule)) {
        if (transition instanceof RuleTransition call && used(call.target.ruleIndex).get(rule)) {
          recursiveCalls.add(call);
          findLoop(call);
        }
      }
    }
  }

  private void findLoop(RuleTransition call) {
    for (ATNState state : following(call.followState)) {
      boolean entersLoop =
          state.getStateType() == ATNState.STAR_LOOP_ENTRY
              || state.getStateType() == ATNState.PLUS_BLOCK_START;
      if (entersLoop && transitions(following(state)).contains(call)) {
        nestingRules.set(call.target.ruleIndex);
        nestingLoops.set(state.stateNumber);
      }
    }
  }

  boolean nests(RuleTransition call) {
    return recursiveCalls.contains(call) && nestingRules.get(call.target.ruleIndex);
  }

  /** Whether a rule, or one that it uses, is recursive. */
  boolean recurses(int rule) {
    BitSet used = used(rule);
    return recursiveCalls.stream().anyMatch(call -> used.get(call.target.ruleIndex));
  }

  /** Whether a state enters a loop that holds a nesting call. */
  boolean entersNestingLoop(ATNState state) {
    return nestingLoops.get(state.stateNumber);
  }

  /** The transitions written in a rule itself. */
  public List<Transition> body(int rule) {
    return bodies.computeIfAbsent(rule, r -> transitions(following(atn.ruleToStartState[r])));
  }

  /** A rule and all the rules that it uses, directly or not. */
  public BitSet used(int rule) {
    BitSet used = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(List.of(rule));
    while (!pending.isEmpty()) {
      int next = pending.pop();
      if (!used.get(next)) {
        used.set(next);
        budget.spend(1 + body(next).size() / 8);
        for (Transition transition : body(next)) {
          if (transition instanceof RuleTransition) {
            pending.push(transition.target.ruleIndex);
          }
        }
      }
    }
    return used;
  }

  /** A state and those after it in its own rule. */
  private Set<ATNState> following(ATNState start) {
    Set<ATNState> seen = new LinkedHashSet<>();
    Deque<ATNState> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      ATNState state = pending.pop();
      budget.spend(1);
      if (!(state instanceof RuleStopState) && seen.add(state)) {
        for (Transition transition : state.getTransitions()) {
          pending.push(
              transition instanceof RuleTransition call ? call.followState : transition.target);
        }
      }
    }
    return seen;
  }

  private static List<Transition> transitions(Set<ATNState> states) {
    return states.stream().flatMap(state -> Stream.of(state.getTransitions())).toList();
  }
}
