package dev.loopless.classroom.interpret;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The other parse of an ambiguous text.
 *
 * @param overlapping if it looks like the first, the rule that makes it by another alternative
 */
public record SecondTree(ParsedTree.Node tree, @Nullable String overlapping) {
  /** What tells apart two trees that look alike. */
  public Optional<String> remark() {
    return Optional.ofNullable(overlapping)
        .map(rule -> "the trees look alike, but two alternatives in rule " + rule + " both match");
  }
}
