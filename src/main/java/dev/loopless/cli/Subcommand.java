package dev.loopless.cli;

import dev.loopless.compiler.Console;
import dev.loopless.compiler.Outcome;

/** A command whose fields picocli has filled in. It refuses input by a DiagnosticException. */
interface Subcommand {
  Outcome run(Console console);
}
