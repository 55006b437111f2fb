package dev.loopless.source;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Input was refused. It is the user's to mend, so it carries diagnostics and no stack trace. */
public final class DiagnosticException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** More notes than this would bury an error. */
  private static final int MAX_NOTES = 4;

  private final transient List<Diagnostic> diagnostics;

  public DiagnosticException(List<Diagnostic> diagnostics) {
    super(null, null, false, false);
    this.diagnostics = List.copyOf(diagnostics);
  }

  public DiagnosticException(Diagnostic diagnostic) {
    this(List.of(diagnostic));
  }

  public DiagnosticException(@Nullable Span span, String message) {
    this(Diagnostic.error(span, message));
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** With a note on each error that neither shows the place yet nor has too many notes. */
  public DiagnosticException noted(@Nullable Span place, String text) {
    return new DiagnosticException(
        diagnostics.stream()
            .map(
                error -> {
                  boolean isShown =
                      Objects.equals(error.span(), place)
                          || error.notes().stream()
                              .anyMatch(note -> Objects.equals(note.span(), place));
                  return isShown || error.notes().size() >= MAX_NOTES
                      ? error
                      : error.withNote(place, text);
                })
            .toList());
  }

  @Override
  public String getMessage() {
    return DiagnosticPrinter.PLAIN.print(diagnostics);
  }
}
