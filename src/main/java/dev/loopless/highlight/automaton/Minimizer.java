package dev.loopless.highlight.automaton;

import dev.loopless.highlight.automaton.Dfa.Edge;
import dev.loopless.highlight.automaton.Dfa.State;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Moore's algorithm: splits blocks of states until the states of each block behave alike. */
final class Minimizer {
  private Minimizer() {}

  static <L> Dfa<L> minimize(List<State<L>> states, WorkLimit budget) {
    BitSet live = live(states);
    if (live.isEmpty()) {
      return new Dfa<>(List.of(new State<>(null, List.of())));
    }
    int[] blocks = new int[states.size()];
    for (int count = 1; ; ) {
      Map<State<L>, Integer> merged = new LinkedHashMap<>();
      int[] refined = new int[states.size()];
      for (int state : live.stream().toArray()) {
        budget.spend(1 + states.get(state).edges().size());
        Integer known =
            merged.putIfAbsent(inBlocks(states.get(state), blocks, live), merged.size());
        refined[state] = known == null ? merged.size() - 1 : known;
      }
      // Blocks are numbered by their first state, so an unchanged count means unchanged numbers.
      if (merged.size() == count) {
        return new Dfa<>(List.copyOf(merged.keySet()));
      }
      count = merged.size();
      blocks = refined;
    }
  }

  private static <L> State<L> inBlocks(State<L> state, int[] blocks, BitSet live) {
    Map<Integer, BitSet> edges = new TreeMap<>();
    for (Edge edge : state.edges()) {
      if (live.get(edge.target())) {
        edges.computeIfAbsent(blocks[edge.target()], block -> new BitSet()).or(edge.symbols());
      }
    }
    return new State<>(state.label(), Dfa.edges(edges));
  }

  /** The states from which some text is accepted. */
  private static <L> BitSet live(List<State<L>> states) {
    List<List<Integer>> sources = new ArrayList<>();
    states.forEach(state -> sources.add(new ArrayList<>()));
    Deque<Integer> pending = new ArrayDeque<>();
    for (int state = 0; state < states.size(); state++) {
      for (Edge edge : states.get(state).edges()) {
        sources.get(edge.target()).add(state);
      }
      if (states.get(state).label() != null) {
        pending.push(state);
      }
    }
    BitSet live = new BitSet();
    while (!pending.isEmpty()) {
      int state = pending.pop();
      if (!live.get(state)) {
        live.set(state);
        pending.addAll(sources.get(state));
      }
    }
    return live;
  }
}
