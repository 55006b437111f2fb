package dev.loopless.verify.sample;

import dev.loopless.source.Diagnostic;
import java.util.Optional;

/**
 * What one check of one kernel found.
 *
 * @param summary a line for the report
 * @param passed false if there is a mismatch, and also if nothing was compared
 */
public record Verdict(String summary, boolean passed, Optional<Diagnostic> mismatch) {
  public static Verdict passed(String summary) {
    return new Verdict(summary, true, Optional.empty());
  }

  public static Verdict unchecked(String reason) {
    return new Verdict("NOT CHECKED: " + reason, false, Optional.empty());
  }

  public static Verdict failed(Diagnostic mismatch) {
    return new Verdict("MISMATCH", false, Optional.of(mismatch));
  }

  /** A mismatch, shown with the input that brings it about. */
  public static Verdict failed(Diagnostic mismatch, Routine routine, Sample sample) {
    String input = "on " + sample.origin() + ": " + sample.asCallOf(routine.name());
    return failed(mismatch.withNote(null, input));
  }
}
