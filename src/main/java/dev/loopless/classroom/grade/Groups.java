package dev.loopless.classroom.grade;

import dev.loopless.classroom.Handout;
import dev.loopless.classroom.interpret.ParsedTree;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the reference groups one text: the stretches of its tokens that are phrases of the tree. */
final class Groups {
  private final List<ParsedTree.Leaf> tokens;
  private final NavigableSet<Stretch> all = new TreeSet<>();
  private final Predicate<Stretch> isPhrase;

  private Groups(List<ParsedTree.Leaf> tokens, Predicate<Stretch> isPhrase) {
    this.tokens = tokens;
    this.isPhrase = isPhrase;
  }

  static Groups of(String text, ParsedTree.Node tree, Phrases phrases) {
    List<ParsedTree.Leaf> tokens = tree.leaves();
    Groups groups =
        new Groups(
            tokens,
            stretch ->
                phrases.include(
                    text.substring(
                        text.offsetByCodePoints(0, tokens.get(stretch.first()).start()),
                        text.offsetByCodePoints(0, tokens.get(stretch.last()).end()))));
    groups.collect(tree, phrases::areMadeBy, groups.all);
    List.copyOf(groups.all).forEach(groups::readFromTheLeft);
    return groups;
  }

  static Groups of(Handout.Label label) {
    List<ParsedTree.Leaf> tokens =
        pairs(
            label.tokens(),
            (start, end) ->
                new ParsedTree.Leaf(
                    label
                        .text()
                        .codePoints()
                        .limit(end)
                        .skip(start)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()),
                    start,
                    end));
    Groups groups = new Groups(tokens, Set.copyOf(pairs(label.phrases(), Stretch::new))::contains);
    groups.all.addAll(pairs(label.groups(), Stretch::new));
    return groups;
  }

  /** Holds the answer to every question that {@link #isOtherPhrase} would ask of the reference. */
  Handout.Label label(String text) {
    Stream<Stretch> phrases =
        all.stream()
            .flatMap(one -> all.stream().map(other -> new Stretch(one.first(), other.last())))
            .distinct()
            .filter(this::isOtherPhrase);
    return new Handout.Label(
        text,
        true,
        tokens.stream().flatMap(token -> Stream.of(token.start(), token.end())).toList(),
        numbers(all.stream()),
        numbers(phrases));
  }

  private static List<Integer> numbers(Stream<Stretch> stretches) {
    return stretches.flatMap(stretch -> Stream.of(stretch.first(), stretch.last())).toList();
  }

  private static <T> List<T> pairs(List<Integer> numbers, BiFunction<Integer, Integer, T> pair) {
    return IntStream.range(0, numbers.size() / 2)
        .mapToObj(index -> pair.apply(numbers.get(2 * index), numbers.get(2 * index + 1)))
        .toList();
  }

  List<ParsedTree.Leaf> tokens() {
    return tokens;
  }

  NavigableSet<Stretch> all() {
    return all;
  }

  /**
   * Whether a stretch is no group, but runs from the start of one to the end of one and is a
   * phrase. "- 2" in "1 - 2" is not such a stretch.
   */
  boolean isOtherPhrase(Stretch stretch) {
    return stretch.first() < stretch.last()
        && !all.contains(stretch)
        && all.stream().anyMatch(group -> group.first() == stretch.first())
        && all.stream().anyMatch(group -> group.last() == stretch.last())
        && isPhrase.test(stretch);
  }

  /** The stretches that the nodes of any tree of the same text cover. */
  NavigableSet<Stretch> nodesOf(ParsedTree.Node tree) {
    NavigableSet<Stretch> nodes = new TreeSet<>();
    collect(tree, rule -> true, nodes);
    return nodes;
  }

  /** A reference may use loops too: its flat "a - b - c" has the group "a - b". */
  private void readFromTheLeft(Stretch group) {
    Optional<Stretch> first = firstOperand(group);
    int next = first.map(Stretch::last).orElse(group.last()) + 1;
    for (Stretch operand = outermostFrom(next);
        operand != null && operand.last() < group.last();
        operand = outermostFrom(operand.last() + 1)) {
      Stretch beginning = new Stretch(group.first(), operand.last());
      if (isPhrase.test(beginning)) {
        all.add(beginning);
      }
    }
  }

  private @Nullable Stretch outermostFrom(int token) {
    return all.ceiling(new Stretch(token, tokens.size()));
  }

  Optional<Stretch> firstOperand(Stretch group) {
    return Optional.ofNullable(all.higher(group)).filter(inner -> inner.first() == group.first());
  }

  Optional<Stretch> parent(Stretch inner) {
    return all.headSet(inner, false).descendingSet().stream()
        .filter(outer -> outer.holds(inner))
        .findFirst();
  }

  /** Adds the stretches of the chosen nodes, and returns this tree's, unless it covers no token. */
  private @Nullable Stretch collect(
      ParsedTree tree, Predicate<String> chosen, Set<Stretch> stretches) {
    if (tree instanceof ParsedTree.Leaf leaf) {
      int first = tokensBefore(token -> token.end() <= leaf.start());
      int last = tokensBefore(token -> token.start() < leaf.end()) - 1;
      return first <= last ? new Stretch(first, last) : null;
    }
    ParsedTree.Node node = (ParsedTree.Node) tree;
    Stretch whole = null;
    for (ParsedTree child : node.children()) {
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

  private int tokensBefore(Predicate<ParsedTree.Leaf> isBefore) {
    return -1
        - Collections.binarySearch(tokens, null, (token, unused) -> isBefore.test(token) ? -1 : 1);
  }
}
