package dev.loopless.classroom.grade;

import dev.loopless.source.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one submission.
 *
 * @param diagnostics the errors in the grammar, or else its warnings
 * @param extent null if the grammar could not be run
 * @param score null if it was checked against a handout
 */
public record Grade(
    String student,
    String file,
    List<Diagnostic> diagnostics,
    List<Finding> findings,
    @Nullable Extent extent,
    @Nullable Score score) {
  /**
   * How far the grammar was examined.
   *
   * @param completeLength up to which length, in characters, no text was left out
   * @param repetitionsCutShort how many loops and recursions cost too much to be taken past any cap
   */
  public record Extent(
      String startRule, int texts, int completeLength, int longest, int repetitionsCutShort) {}

  public boolean passed() {
    return findings.isEmpty();
  }
}
