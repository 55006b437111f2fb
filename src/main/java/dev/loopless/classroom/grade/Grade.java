package dev.loopless.classroom.grade;

import dev.loopless.source.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one submission.
 *
 * @param diagnostics the errors in the grammar, or else its warnings
 * @param extent null if the grammar could not be run
 */
public record Grade(
    String file, List<Diagnostic> diagnostics, List<Finding> findings, @Nullable Extent extent) {
  /**
   * How far the two grammars were compared.
   *
   * @param completeLength up to which length, in characters, no text was left out
   */
  public record Extent(String startRule, int texts, int completeLength, int longest) {}

  static Grade refused(String file, List<Diagnostic> errors) {
    Diagnostic first = errors.get(0);
    String place = first.span() == null ? "" : "line " + first.span().line() + ": ";
    return new Grade(
        file,
        errors,
        List.of(
            new Finding(
                Fault.GRAMMAR_ERROR, null, place + first.message().replaceAll("\\s+", " "), "")),
        null);
  }

  public boolean passed() {
    return findings.isEmpty();
  }
}
