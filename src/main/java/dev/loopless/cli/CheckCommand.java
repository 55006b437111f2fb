package dev.loopless.cli;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.project.Input;
import dev.loopless.project.Inputs;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Report whatever compile or run would refuse.")
final class CheckCommand implements Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "Files in any of the languages, or entry points (default: the whole project).")
  List<Path> paths = new ArrayList<>();

  @Mixin OptionFlags flags;

  /** An error in a file that several others use is reported once. */
  private final Set<Diagnostic> reported = new HashSet<>();

  @Override
  public Outcome run(Console console) {
    Inputs inputs = flags.inputs();
    Stream<Supplier<Input>> all =
        paths.isEmpty()
            ? inputs.wholeProject().stream().map(input -> () -> input)
            : paths.stream().map(path -> () -> inputs.named(path));
    return all.map(input -> check(input, console))
        .max(Comparator.comparingInt(Outcome::exitCode))
        .orElse(Outcome.SUCCESS);
  }

  private Outcome check(Supplier<Input> reading, Console console) {
    try {
      return reading.get().driver().check(console);
    } catch (DiagnosticException e) {
      console.report(e.diagnostics().stream().filter(reported::add).toList());
      return Outcome.BAD_INPUT;
    }
  }
}
