package dev.loopless.classroom.grade;

import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.interpret.Reading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the reference counts as a unit when it groups: an expression, say, but not "+ 2". */
final class Phrases {
  private final Map<String, Boolean> known = new HashMap<>();
  private final InterpretedGrammar reference;
  private final List<String> rules;
  private final Set<String> levels;

  Phrases(InterpretedGrammar reference, List<String> rules) {
    this.reference = reference;
    this.rules = rules;
    levels = reference.levels(rules);
  }

  /** Whether the nodes of this reference rule are phrases. */
  boolean areMadeBy(String rule) {
    return levels.contains(rule);
  }

  boolean include(String text) {
    return known.computeIfAbsent(
        text,
        unused ->
            rules.stream()
                .anyMatch(rule -> reference.read(text, rule) instanceof Reading.Accepted));
  }
}
