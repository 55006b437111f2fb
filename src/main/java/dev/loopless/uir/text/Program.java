package dev.loopless.uir.text;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.Dialect;
import java.util.List;

/**
 * A UIR file, read and checked as far as its errors allow.
 *
 * @param units one or more; plain UIR has exactly one
 * @param diagnostics its static errors, from the top down
 */
public record Program(
    SourceFile file, Dialect dialect, List<Unit> units, List<Diagnostic> diagnostics) {
  /** Reads any text, even a half-written file. */
  public static Program read(SourceFile file) {
    return new ProgramReader(file).read();
  }

  /**
   * Reads a file that must be valid.
   *
   * @throws DiagnosticException with its static errors
   */
  public static Program readValid(SourceFile file) {
    Program program = read(file);
    if (!program.diagnostics.isEmpty()) {
      throw new DiagnosticException(program.diagnostics);
    }
    return program;
  }
}
