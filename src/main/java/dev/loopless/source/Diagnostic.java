package dev.loopless.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message about a user's input. Only a problem with no place in any file lacks a span. */
public record Diagnostic(
    Severity severity, @Nullable Span span, String message, List<Diagnostic> notes) {

  /** How a message is labelled. Notes and help belong to an error or a warning. */
  public enum Severity {
    ERROR,
    WARNING,
    NOTE,
    HELP
  }

  /** An error at bytes that are not UTF-8 also says so, whichever parser met them. */
  public static Diagnostic error(@Nullable Span span, String message) {
    if (span != null && span.file().isMisread(span.start(), span.end())) {
      return new Diagnostic(Severity.ERROR, span, message + "; the file is not UTF-8", List.of())
          .withHelp("save it as UTF-8");
    }
    return new Diagnostic(Severity.ERROR, span, message, List.of());
  }

  public static Diagnostic warning(@Nullable Span span, String message) {
    return new Diagnostic(Severity.WARNING, span, message, List.of());
  }

  public Diagnostic withNote(@Nullable Span place, String text) {
    return with(new Diagnostic(Severity.NOTE, place, text, List.of()));
  }

  /** Adds advice on how to mend the problem. */
  public Diagnostic withHelp(String text) {
    return with(new Diagnostic(Severity.HELP, null, text, List.of()));
  }

  private Diagnostic with(Diagnostic note) {
    List<Diagnostic> all = new ArrayList<>(notes);
    all.add(note);
    return new Diagnostic(severity, span, message, List.copyOf(all));
  }
}
