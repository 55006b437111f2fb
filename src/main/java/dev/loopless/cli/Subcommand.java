package dev.loopless.cli;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;

/** A command whose fields picocli has filled in. It refuses input by a DiagnosticException. */
interface Subcommand {
  Outcome run(Console console);
}
