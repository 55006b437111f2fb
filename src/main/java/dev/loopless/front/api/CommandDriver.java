package dev.loopless.front.api;

import dev.loopless.source.DiagnosticException;
import org.jspecify.annotations.Nullable;

/**
 * The commands that every language has, on one file. Bad input is refused by a {@link
 * DiagnosticException}.
 */
public interface CommandDriver {
  /** Reports whatever the other commands would refuse. */
  Outcome check(Console console);

  Outcome run(RunOutput output, Console console);

  Outcome simplify(Console console);

  /** Prints self-contained C. */
  Outcome render(Console console);

  /** Prints the named stage, or an overview if none is named; as Graphviz if {@code dot}. */
  Outcome explain(@Nullable String stage, boolean dot, Console console);
}
