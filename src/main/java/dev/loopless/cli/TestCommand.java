package dev.loopless.cli;

import dev.loopless.classroom.suite.Candidate;
import dev.loopless.classroom.suite.SuiteGrader;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.source.DiagnosticException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "test",
    description = "Check a folder of UIR tests, against loopless or another compiler.")
final class TestCommand implements Subcommand {
  @Parameters(
      paramLabel = "DIR",
      arity = "1..*",
      description = "Folders of .uir files, or single files.")
  List<Path> folders;

  @Option(
      names = "--compiler",
      paramLabel = "CMD",
      description = "Test the compiler that is run as 'CMD run|simplify|render FILE'.")
  @Nullable String compiler;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The time limit for each run of the compiler or of its C (default: 10).")
  int seconds = 10;

  @Override
  public Outcome run(Console console) {
    if (seconds < 1) {
      throw new DiagnosticException(null, "--timeout must be 1 second or more");
    }
    Candidate candidate =
        compiler == null ? new Candidate.Builtin() : Candidate.External.of(compiler);
    return new SuiteGrader(candidate, Duration.ofSeconds(seconds)).grade(folders, console);
  }
}
