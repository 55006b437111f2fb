package dev.loopless.classroom.texts;

import dev.loopless.classroom.interpret.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists the words of a rule, shortest first. */
final class Enumerator {
  private static final int LONGEST = 16;

  /** Words built for each word wanted, beyond which the listing ends early. */
  private static final int EFFORT = 400;

  private record Goal(int state, int length) {}

  private final Map<Goal, Set<String>> known = new HashMap<>();
  private final Network network;
  private final Budget budget;
  private final int most;

  private Enumerator(Network network, int most) {
    this.network = network;
    this.most = most;
    budget = new Budget((long) most * EFFORT);
  }

  static List<String> words(Network network, int start, int most) {
    Enumerator enumerator = new Enumerator(network, most);
    List<String> words = new ArrayList<>();
    try {
      for (int length = 0; length <= LONGEST && words.size() < most; length++) {
        enumerator.words(start, length).stream().limit(most - words.size()).forEach(words::add);
      }
    } catch (Budget.Exhausted e) {
      return words;
    }
    return words;
  }

  /** Words of exactly this length from a state to the end of its rule. */
  private Set<String> words(int state, int length) {
    List<Network.Edge> edges = network.edges(state);
    if (edges.isEmpty()) {
      return length == 0 && network.canFinish(state) ? Set.of("") : Set.of();
    }
    // The empty entry stands in while the goal is worked on, which ends cycles that emit nothing.
    Goal goal = new Goal(state, length);
    Set<String> found = known.putIfAbsent(goal, Set.of());
    if (found == null) {
      budget.spend(1);
      found =
          edges.size() == 1 && edges.get(0) instanceof Network.Skip skip
              ? words(skip.to(), length)
              : along(edges, length);
      known.put(goal, found);
    }
    return found;
  }

  private Set<String> along(List<Network.Edge> edges, int length) {
    Set<String> words = new LinkedHashSet<>();
    for (Network.Edge edge : edges) {
      for (int split = 0; split <= length; split++) {
        Set<String> heads = heads(edge, split);
        if (!heads.isEmpty()) {
          join(heads, words(edge.to(), length - split), words);
        }
      }
    }
    return words;
  }

  private Set<String> heads(Network.Edge edge, int length) {
    if (edge instanceof Network.Call call) {
      return words(call.start(), length);
    }
    return length == (edge instanceof Network.Emit ? 1 : 0)
        ? Set.of(network.shortest(edge))
        : Set.of();
  }

  private void join(Set<String> heads, Set<String> tails, Set<String> words) {
    for (String tail : tails) {
      for (String head : heads) {
        if (words.size() == most) {
          return;
        }
        budget.spend(1);
        words.add(head + tail);
      }
    }
  }
}
