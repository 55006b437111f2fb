package dev.loopless.highlight.automaton;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A minimal deterministic automaton that starts in state 0. The states with a label accept, and
 * every edge leads towards one.
 */
public record Dfa<L>(List<State<L>> states) {
  /** The target of a symbol that has no edge. */
  public static final int DEAD = -1;

  /** A state, with at most one edge to each other state. */
  public record State<L>(@Nullable L label, List<Edge> edges) {}

  /** The symbols that lead to a state. They are never changed. */
  public record Edge(BitSet symbols, int target) {}

  /** An automaton given by its behaviour, whose states are any values with equality. */
  public interface Behaviour<S, L> {
    @Nullable L label(S state);

    /** The symbols that may lead somewhere. */
    BitSet symbols(S state);

    @Nullable S next(S state, int symbol);
  }

  /** Tabulates all that a behaviour reaches from a state. */
  public static <S, L> Dfa<L> explore(S start, Behaviour<S, L> behaviour, WorkLimit budget) {
    List<S> found = new ArrayList<>(List.of(start));
    Map<S, Integer> numbers = new HashMap<>(Map.of(start, 0));
    List<State<L>> states = new ArrayList<>();
    while (states.size() < found.size()) {
      S state = found.get(states.size());
      Map<Integer, BitSet> edges = new LinkedHashMap<>();
      for (int symbol : behaviour.symbols(state).stream().toArray()) {
        budget.spend(1);
        S next = behaviour.next(state, symbol);
        if (next != null) {
          Integer known = numbers.putIfAbsent(next, found.size());
          edges
              .computeIfAbsent(known == null ? found.size() : known, target -> new BitSet())
              .set(symbol);
          if (known == null) {
            budget.spend(10);
            found.add(next);
          }
        }
      }
      states.add(new State<>(behaviour.label(state), edges(edges)));
    }
    return Minimizer.minimize(states, budget);
  }

  static List<Edge> edges(Map<Integer, BitSet> byTarget) {
    return byTarget.entrySet().stream().map(e -> new Edge(e.getValue(), e.getKey())).toList();
  }

  public int size() {
    return states.size();
  }

  public @Nullable L label(int state) {
    return states.get(state).label();
  }

  /** The distinct labels, nearest first. */
  public List<L> labels() {
    return states.stream().map(State::label).filter(Objects::nonNull).distinct().toList();
  }

  public List<Edge> edges(int state) {
    return states.get(state).edges();
  }

  public int next(int state, int symbol) {
    for (Edge edge : edges(state)) {
      if (edge.symbols().get(symbol)) {
        return edge.target();
      }
    }
    return DEAD;
  }

  /** The symbols that a state can read, in a set that the caller may change. */
  public BitSet symbols(int state) {
    BitSet symbols = new BitSet();
    edges(state).forEach(edge -> symbols.or(edge.symbols()));
    symbols.clear(0, SymbolClasses.END_OF_FILE);
    return symbols;
  }

  /** The states that one or more edges lead to from a state. */
  public BitSet reachable(int from) {
    BitSet seen = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(List.of(from));
    while (!pending.isEmpty()) {
      for (Edge edge : edges(pending.pop())) {
        if (!seen.get(edge.target())) {
          seen.set(edge.target());
          pending.push(edge.target());
        }
      }
    }
    return seen;
  }

  /** The edges of a shortest path, other than the empty one, from the start to a goal. */
  public Optional<List<Edge>> shortestPath(IntPredicate goal) {
    record Path(@Nullable Path before, Edge last) {}
    BitSet seen = new BitSet();
    Deque<Path> pending = new ArrayDeque<>();
    edges(0).forEach(edge -> pending.add(new Path(null, edge)));
    while (!pending.isEmpty()) {
      Path path = pending.remove();
      int state = path.last().target();
      if (goal.test(state)) {
        Deque<Edge> edges = new ArrayDeque<>();
        for (Path step = path; step != null; step = step.before()) {
          edges.push(step.last());
        }
        return Optional.of(List.copyOf(edges));
      }
      if (!seen.get(state)) {
        seen.set(state);
        edges(state).forEach(edge -> pending.add(new Path(path, edge)));
      }
    }
    return Optional.empty();
  }

  /** The edges of a shortest text that is accepted and not empty, or none. */
  public List<Edge> shortestMatch() {
    return shortestPath(state -> label(state) != null).orElse(List.of());
  }
}
