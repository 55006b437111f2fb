package dev.loopless.classroom;

import dev.loopless.classroom.texts.Repetition;
import dev.loopless.source.SourceFile;
import java.util.List;

/**
 * What students get of an exercise. In place of the reference it has texts that the reference has
 * labelled, so it holds none of the reference's rules, nor their names.
 *
 * @param labels shortest first
 * @param repetitions right texts that stay right however often a part is repeated
 */
public record Handout(
    String name,
    Task task,
    SourceFile handedOut,
    List<String> hints,
    boolean unambiguous,
    boolean grouped,
    List<Label> labels,
    List<Repetition> repetitions)
    implements Assignment {
  /**
   * One text and the verdict on it. The lists hold pairs of numbers, laid end to end, and are empty
   * unless the text is accepted and grouping counts.
   *
   * @param tokens the code point at which each token starts, and the one after its end
   * @param groups the first and the last token of each group
   * @param phrases likewise, of each other stretch that could be a group if it stood alone
   */
  public record Label(
      String text,
      boolean accepted,
      List<Integer> tokens,
      List<Integer> groups,
      List<Integer> phrases) {}
}
