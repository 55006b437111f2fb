package dev.loopless.highlight.regex;

import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.WorkLimit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Writes an automaton as a regular expression, by replacing one state after another with the paths
 * through it. The automaton is deterministic, so the expression matches a text in one way only, and
 * a backtracking engine never takes exponential time over it.
 */
public final class StateElimination {
  /** Beyond this, an editor would be too slow with the expression, or refuse to compile it. */
  private static final int LARGEST = 8_000;

  private final List<Map<Integer, Regex>> outgoing = new ArrayList<>();
  private final List<Set<Integer>> incoming = new ArrayList<>();
  private final WorkLimit budget;

  private StateElimination(WorkLimit budget) {
    this.budget = budget;
  }

  /**
   * Matches each accepted text followed by the label of its state.
   *
   * @return nothing if no text is accepted
   * @throws WorkLimit.Exceeded if the expression grows too large
   */
  public static Optional<Regex> regex(Dfa<Regex> dfa, WorkLimit budget) {
    return new StateElimination(budget).run(dfa);
  }

  private Optional<Regex> run(Dfa<Regex> dfa) {
    int entry = dfa.size();
    int exit = entry + 1;
    for (int state = 0; state <= exit; state++) {
      outgoing.add(new TreeMap<>());
      incoming.add(new TreeSet<>());
    }
    connect(entry, 0, Regex.EMPTY);
    for (int state = 0; state < entry; state++) {
      for (Dfa.Edge edge : dfa.edges(state)) {
        connect(state, edge.target(), Regexes.symbols(edge.symbols()));
      }
      Regex label = dfa.label(state);
      if (label != null) {
        connect(state, exit, isImplied(label, state) ? Regex.EMPTY : label);
      }
    }
    eliminateAll(entry);
    return Optional.ofNullable(outgoing.get(entry).get(exit));
  }

  /** A greedy {@code x*} at the very end needs no {@code (?!x)} after it. */
  private boolean isImplied(Regex label, int state) {
    Map<Integer, Regex> edges = outgoing.get(state);
    return label instanceof Regex.Ahead guard
        && !guard.wanted()
        && edges.equals(Map.of(state, guard.body()));
  }

  /** Takes the state that copies the least text first, and the one furthest in among equals. */
  private void eliminateAll(int count) {
    long[] growth = new long[count];
    NavigableSet<Integer> remaining =
        new TreeSet<>(Comparator.<Integer>comparingLong(s -> growth[s]).thenComparing(s -> -s));
    for (int state = 0; state < count; state++) {
      growth[state] = growth(state);
      remaining.add(state);
    }
    while (!remaining.isEmpty()) {
      int state = remaining.first();
      remaining.remove(state);
      List<Integer> neighbours = new ArrayList<>(incoming.get(state));
      neighbours.addAll(outgoing.get(state).keySet());
      eliminate(state);
      for (int neighbour : neighbours) {
        if (neighbour < count && remaining.remove(neighbour)) {
          growth[neighbour] = growth(neighbour);
          remaining.add(neighbour);
        }
      }
    }
  }

  private long growth(int state) {
    Regex loop = outgoing.get(state).get(state);
    long loopSize = loop == null ? 0 : loop.size();
    long sources = incoming.get(state).size();
    long targets = outgoing.get(state).size() - (loop == null ? 0L : 1L);
    budget.spend(sources + targets);
    long before = incoming.get(state).stream().mapToLong(s -> edge(s, state).size()).sum();
    long after = outgoing.get(state).values().stream().mapToLong(Regex::size).sum() - loopSize;
    return before * (targets - 1) + after * (sources - 1) + loopSize * (sources * targets - 1);
  }

  private void eliminate(int state) {
    Regex loop = outgoing.get(state).remove(state);
    Regex stay = loop == null ? Regex.EMPTY : Regexes.repeat(loop, Regex.Count.ANY);
    for (int source : incoming.get(state)) {
      Regex arrive = edge(source, state);
      outgoing.get(source).remove(state);
      outgoing
          .get(state)
          .forEach(
              (target, leave) -> connect(source, target, Regexes.sequence(arrive, stay, leave)));
    }
    outgoing.get(state).keySet().forEach(target -> incoming.get(target).remove(state));
  }

  private Regex edge(int source, int target) {
    return Objects.requireNonNull(outgoing.get(source).get(target));
  }

  private void connect(int source, int target, Regex path) {
    Regex all = outgoing.get(source).merge(target, path, Regexes::either);
    if (all.size() > LARGEST) {
      throw new WorkLimit.Exceeded();
    }
    budget.spend(1 + all.size() / 4);
    if (source != target) {
      incoming.get(target).add(source);
    }
  }
}
