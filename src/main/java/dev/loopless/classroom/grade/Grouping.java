package dev.loopless.classroom.grade;

import dev.loopless.classroom.interpret.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Compares how two trees group one text, whatever their rules and tokens are. Each node is reduced
 * to the stretch of text that it covers, so wrapper rules vanish, and only stretches that are
 * phrases count, so helper rules such as the tail "+ 2 + 3" vanish too.
 *
 * <p>A group of the reference need not be a node of the student's: loops make flat nodes. It is
 * contradicted only by a rival phrase that cuts it differently, or by the convention that a flat
 * run of infix operators reads from the left.
 */
final class Grouping {
  private final String text;
  private final Phrases phrases;
  private final List<Tree.Leaf> tokens;
  private final NavigableSet<Stretch> groups = new TreeSet<>();
  private final NavigableSet<Stretch> nodes = new TreeSet<>();

  Grouping(String text, Tree.Node expected, Tree.Node actual, Phrases phrases) {
    this.text = text;
    this.phrases = phrases;
    tokens = expected.leaves();
    collect(expected, phrases::areMadeBy, groups);
    List.copyOf(groups).forEach(this::readFromTheLeft);
    collect(actual, rule -> true, nodes);
  }

  boolean differs() {
    if (missing().findAny().isEmpty()) {
      return false;
    }
    List<Stretch> rivals = rivals();
    return missing()
        .anyMatch(
            group ->
                isCrossed(group, rivals)
                    || isCutShort(group, rivals)
                    || leftReading(group).isPresent());
  }

  /** Both groupings, in brackets. */
  String describe() {
    List<Stretch> rivals = rivals();
    Set<Stretch> yours = new TreeSet<>(groups);
    yours.retainAll(nodes);
    yours.addAll(rivals);
    if (rivals.isEmpty()) {
      missing().flatMap(group -> leftReading(group).stream()).limit(1).forEach(yours::add);
    }
    return "yours:    "
        + bracketed(yours)
        + "\nexpected: "
        + bracketed(groups)
        + "\n"
        + (rivals.isEmpty()
            ? "Your tree has these operators side by side in one node, which reads from left to right.\n"
            : "");
  }

  private Stream<Stretch> missing() {
    return groups.stream().filter(group -> group.first() < group.last() && !nodes.contains(group));
  }

  /** The student's phrases that the reference does not have. "- 2" in "1 - 2" is not one. */
  private List<Stretch> rivals() {
    Set<Integer> firsts = groups.stream().map(Stretch::first).collect(Collectors.toSet());
    Set<Integer> lasts = groups.stream().map(Stretch::last).collect(Collectors.toSet());
    return nodes.stream()
        .filter(
            node ->
                node.first() < node.last()
                    && !groups.contains(node)
                    && firsts.contains(node.first())
                    && lasts.contains(node.last()))
        .filter(this::isPhrase)
        .toList();
  }

  private static boolean isCrossed(Stretch group, List<Stretch> rivals) {
    return rivals.stream()
        .anyMatch(rival -> rival.meets(group) && !rival.holds(group) && !group.holds(rival));
  }

  /**
   * Whether a rival closes off a part of the group, as an inner if without its else. That says
   * nothing if the outer if is cut the same way: then the rivals are links of one else-if chain.
   */
  private boolean isCutShort(Stretch group, List<Stretch> rivals) {
    int outerFirst = parent(group).orElse(group).first();
    return rivals.stream().anyMatch(rival -> parent(rival).equals(Optional.of(group)))
        && rivals.stream()
            .noneMatch(rival -> rival.first() == outerFirst && rival.last() < group.first());
  }

  /** For the group "b * c" of a flat "a + b * c", the group "a + b" that the flat node implies. */
  private Optional<Stretch> leftReading(Stretch group) {
    return parent(group)
        .filter(parent -> parent.first() < group.first() && parent.last() == group.last())
        .flatMap(
            parent ->
                firstOperand(group).map(operand -> new Stretch(parent.first(), operand.last())));
  }

  /** A reference may use loops too: its flat "a - b - c" has the group "a - b". */
  private void readFromTheLeft(Stretch group) {
    Optional<Stretch> first = firstOperand(group);
    int next = first.map(Stretch::last).orElse(group.last()) + 1;
    for (Stretch operand = outermostFrom(next);
        operand != null && operand.last() < group.last();
        operand = outermostFrom(operand.last() + 1)) {
      Stretch beginning = new Stretch(group.first(), operand.last());
      if (isPhrase(beginning)) {
        groups.add(beginning);
      }
    }
  }

  private @Nullable Stretch outermostFrom(int token) {
    return groups.ceiling(new Stretch(token, tokens.size()));
  }

  private Optional<Stretch> firstOperand(Stretch group) {
    return Optional.ofNullable(groups.higher(group))
        .filter(inner -> inner.first() == group.first());
  }

  private Optional<Stretch> parent(Stretch inner) {
    return groups.headSet(inner, false).descendingSet().stream()
        .filter(outer -> outer.holds(inner))
        .findFirst();
  }

  private boolean isPhrase(Stretch stretch) {
    return phrases.include(
        text.substring(
            text.offsetByCodePoints(0, tokens.get(stretch.first()).start()),
            text.offsetByCodePoints(0, tokens.get(stretch.last()).end())));
  }

  /** Adds the stretches of the chosen nodes, and returns this tree's, unless it covers no token. */
  private @Nullable Stretch collect(Tree tree, Predicate<String> chosen, Set<Stretch> stretches) {
    if (tree instanceof Tree.Leaf leaf) {
      int first = tokensBefore(token -> token.end() <= leaf.start());
      int last = tokensBefore(token -> token.start() < leaf.end()) - 1;
      return first <= last ? new Stretch(first, last) : null;
    }
    Tree.Node node = (Tree.Node) tree;
    Stretch whole = null;
    for (Tree child : node.children()) {
      Stretch part = collect(child, chosen, stretches);
      whole =
          part == null
              ? whole
              : new Stretch(whole == null ? part.first() : whole.first(), part.last());
    }
    if (whole != null && chosen.test(node.rule())) {
      stretches.add(whole);
    }
    return whole;
  }

  private int tokensBefore(Predicate<Tree.Leaf> isBefore) {
    return -1
        - Collections.binarySearch(tokens, null, (token, unused) -> isBefore.test(token) ? -1 : 1);
  }

  /** Square brackets, since the text may have round ones of its own. */
  private String bracketed(Set<Stretch> stretches) {
    List<String> words =
        tokens.stream()
            .map(token -> StringEscapeUtils.escapeJava(token.text()))
            .collect(Collectors.toCollection(ArrayList::new));
    for (Stretch stretch : stretches) {
      if (stretch.first() < stretch.last()
          && stretch.last() - stretch.first() < tokens.size() - 1) {
        words.set(stretch.first(), "[" + words.get(stretch.first()));
        words.set(stretch.last(), words.get(stretch.last()) + "]");
      }
    }
    return String.join(" ", words);
  }
}
