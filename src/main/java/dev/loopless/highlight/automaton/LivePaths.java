package dev.loopless.highlight.automaton;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;

/**
 * The paths through one rule that are alive after a character, in ANTLR's order of preference. As
 * in its {@code LexerATNSimulator}, a path that finishes the rule ends every later path that went
 * through a non-greedy loop: that is all there is to {@code .*?}.
 */
final class LivePaths {
  /** A place in the rule, the calls that led there, and whether a non-greedy loop was passed. */
  record Path(ATNState state, List<RuleTransition> calls, boolean lazy) {
    Path to(ATNState target) {
      return to(target, calls);
    }

    Path to(ATNState target, List<RuleTransition> stack) {
      return new Path(target, stack, lazy || (target instanceof DecisionState d && d.nonGreedy));
    }

    boolean finished() {
      return state instanceof RuleStopState && calls.isEmpty();
    }
  }

  /** A path, and how many of its calls were made before the last character. */
  private record Visit(Path path, int oldCalls) {}

  private final CallGraph graph;
  private final int unrolled;
  private final WorkLimit budget;
  private final Set<Path> seen = new HashSet<>();
  private final List<Path> paths = new ArrayList<>();
  private List<RuleTransition> opened = List.of();
  private boolean finished;
  private boolean truncated;

  LivePaths(CallGraph graph, int unrolled, WorkLimit budget) {
    this.unrolled = unrolled;
    this.graph = graph;
    this.budget = budget;
  }

  /** Follows a path as far as it goes without reading. Predicates count as true. */
  LivePaths add(Path start) {
    Deque<Visit> pending = new ArrayDeque<>(List.of(new Visit(start, start.calls().size())));
    while (!pending.isEmpty()) {
      Visit visit = pending.pop();
      budget.spend(8 + visit.path().calls().size());
      if (!(finished && visit.path().lazy()) && seen.add(visit.path())) {
        expand(visit, pending);
      }
    }
    return this;
  }

  private void expand(Visit visit, Deque<Visit> pending) {
    Path path = visit.path();
    List<RuleTransition> calls = path.calls();
    if (path.finished()) {
      finished = true;
      paths.add(path);
    } else if (path.state() instanceof RuleStopState) {
      int top = calls.size() - 1;
      Path back = path.to(calls.get(top).followState, List.copyOf(calls.subList(0, top)));
      pending.push(new Visit(back, Math.min(top, visit.oldCalls())));
    } else if (!path.state().onlyHasEpsilonTransitions()) {
      paths.add(path);
    } else {
      noteOpening(visit);
      for (int i = path.state().getNumberOfTransitions() - 1; i >= 0; i--) {
        Transition transition = path.state().transition(i);
        if (!(transition instanceof RuleTransition call)) {
          pending.push(new Visit(path.to(transition.target), visit.oldCalls()));
        } else if (calls.stream().filter(call::equals).count() < unrolled) {
          List<RuleTransition> deeper = new ArrayList<>(calls);
          deeper.add(call);
          pending.push(new Visit(path.to(call.target, deeper), visit.oldCalls()));
        } else {
          truncated = true;
        }
      }
    }
  }

  /** A nested part is open once a nesting call has read something and come to its own loop. */
  private void noteOpening(Visit visit) {
    if (opened.isEmpty() && !finished && graph.entersNestingLoop(visit.path().state())) {
      List<RuleTransition> calls = visit.path().calls();
      for (int depth = 0; depth < visit.oldCalls() && opened.isEmpty(); depth++) {
        if (graph.nests(calls.get(depth))) {
          opened = calls.subList(0, depth + 1);
        }
      }
    }
  }

  List<Path> paths() {
    return paths;
  }

  /** The calls up to and including the one that has just opened a nested part, if one has. */
  List<RuleTransition> opened() {
    return opened;
  }

  /** Whether a path was given up for recursing too deeply. */
  boolean truncated() {
    return truncated;
  }
}
