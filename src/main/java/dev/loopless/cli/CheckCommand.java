package dev.loopless.cli;

import dev.loopless.compiler.Console;
import dev.loopless.compiler.Driver;
import dev.loopless.compiler.Outcome;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Report whatever compile or run would refuse.")
final class CheckCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "Files in any of the languages.")
  List<Path> paths;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    return paths.stream()
        .map(path -> check(path, console))
        .max(Comparator.comparingInt(Outcome::exitCode))
        .orElseThrow();
  }

  private Outcome check(Path path, Console console) {
    try {
      SourceFile file = SourceFile.read(path);
      return Driver.of(file).check(file, flags.options(), console);
    } catch (DiagnosticException e) {
      console.report(e.diagnostics());
      return Outcome.BAD_INPUT;
    }
  }
}
