package dev.loopless.front.value;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;

/** A range with a bound that only run time knows. A loop can go through it, and nothing else. */
public record OpenRange(Matrix first, Matrix step, Matrix last, Diagnostic refusal)
    implements Value {
  @Override
  public Value usable() {
    throw new DiagnosticException(refusal);
  }

  @Override
  public String describe() {
    return "a range";
  }
}
