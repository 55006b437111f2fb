package dev.loopless.highlight.regex;

import dev.loopless.highlight.automaton.Dfa;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Spells out an automaton that accepts only a few words, so that its keywords stay legible. */
public final class WordList {
  private static final int LONGEST_WORD = 40;
  private static final int MOST_PREFIXES = 2_000;

  private WordList() {}

  private record Prefix(Regex text, int state) {}

  /** Matches each word followed by the label of its state, unless there are none or too many. */
  public static Optional<Regex> regex(Dfa<Regex> dfa) {
    Map<Regex, List<Regex>> byLabel = new LinkedHashMap<>();
    Deque<Prefix> pending = new ArrayDeque<>(List.of(new Prefix(Regex.EMPTY, 0)));
    for (int count = 0; !pending.isEmpty(); count++) {
      Prefix prefix = pending.pop();
      if (count > MOST_PREFIXES || prefix.text().size() > LONGEST_WORD) {
        return Optional.empty();
      }
      Regex label = dfa.label(prefix.state());
      if (label != null) {
        byLabel
            .computeIfAbsent(label, key -> new ArrayList<>())
            .add(Regexes.sequence(prefix.text(), label));
      }
      for (Dfa.Edge edge : dfa.edges(prefix.state())) {
        pending.push(
            new Prefix(
                Regexes.sequence(prefix.text(), Regexes.symbols(edge.symbols())), edge.target()));
      }
    }
    List<Regex> words = byLabel.values().stream().flatMap(List::stream).toList();
    return words.isEmpty() ? Optional.empty() : Optional.of(Regexes.firstOf(words));
  }
}
