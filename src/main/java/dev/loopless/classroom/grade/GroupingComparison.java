package dev.loopless.classroom.grade;

import dev.loopless.classroom.draw.BracketedLine;
import dev.loopless.classroom.interpret.ParsedTree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Compares how two trees group one text, whatever their rules and tokens are. Each node is reduced
 * to the stretch of text that it covers, so wrapper rules vanish, and only stretches that are
 * phrases count, so helper rules such as the tail "+ 2 + 3" vanish too.
 *
 * <p>A group of the reference need not be a node of the student's: loops make flat nodes. It is
 * contradicted only by a rival phrase that cuts it differently, or by the convention that a flat
 * run of infix operators reads from the left.
 */
final class GroupingComparison {
  private final Groups expected;
  private final Set<Stretch> groups;
  private final Set<Stretch> nodes;

  GroupingComparison(Groups expected, ParsedTree.Node actual) {
    this.expected = expected;
    groups = expected.all();
    nodes = expected.nodesOf(actual);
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

  /** The student's phrases that the reference does not have. */
  private List<Stretch> rivals() {
    return nodes.stream().filter(expected::isOtherPhrase).toList();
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
    int outerFirst = expected.parent(group).orElse(group).first();
    return rivals.stream().anyMatch(rival -> expected.parent(rival).equals(Optional.of(group)))
        && rivals.stream()
            .noneMatch(rival -> rival.first() == outerFirst && rival.last() < group.first());
  }

  /** For the group "b * c" of a flat "a + b * c", the group "a + b" that the flat node implies. */
  private Optional<Stretch> leftReading(Stretch group) {
    return expected
        .parent(group)
        .filter(parent -> parent.first() < group.first() && parent.last() == group.last())
        .flatMap(
            parent ->
                expected
                    .firstOperand(group)
                    .map(operand -> new Stretch(parent.first(), operand.last())));
  }

  private String bracketed(Set<Stretch> stretches) {
    BracketedLine line = new BracketedLine(expected.tokens());
    stretches.forEach(stretch -> line.group(stretch.first(), stretch.last()));
    return line.toString();
  }
}
