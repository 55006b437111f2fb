package dev.loopless.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Input was refused. It is the user's to mend, so it carries diagnostics and no stack trace. */
public final class DiagnosticException extends RuntimeException {
  private static final long serialVersionUID = 1;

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

  @Override
  public String getMessage() {
    return DiagnosticPrinter.PLAIN.print(diagnostics);
  }
}
