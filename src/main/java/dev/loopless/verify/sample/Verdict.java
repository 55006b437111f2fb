package dev.loopless.verify.sample;

import dev.loopless.source.Diagnostic;
import java.util.Optional;

/**
 * What one check of one kernel found.
 *
 * @param summary a line for the report
 */
public record Verdict(String summary, Optional<Diagnostic> mismatch) {
  public static Verdict passed(String summary) {
    return new Verdict(summary, Optional.empty());
  }

  public static Verdict failed(Diagnostic mismatch) {
    return new Verdict("MISMATCH", Optional.of(mismatch));
  }

  /** A mismatch, shown with the input that brings it about. */
  public static Verdict failed(Diagnostic mismatch, Routine routine, Sample sample) {
    String input = "on " + sample.origin() + ": " + sample.asCallOf(routine.name());
    return failed(mismatch.withNote(null, input));
  }
}
