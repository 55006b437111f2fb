package dev.loopless.front.value;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;

/** A range with a bound that only run time knows. A loop can go through it, and nothing else. */
public record OpenRange(Matrix first, Matrix step, Matrix last, Span place) implements Value {
  @Override
  public Value usable() {
    throw new DiagnosticException(
        Diagnostic.error(
                place,
                "the bound of a range must be known at compile time, except directly in a for loop")
            .withHelp(
                "an array has one size, so write a for loop that accumulates, or compute every item and choose"));
  }

  @Override
  public String describe() {
    return "a range";
  }
}
