package dev.loopless.cli;

import dev.loopless.compiler.Console;
import dev.loopless.compiler.Outcome;
import dev.loopless.project.Input;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Evaluate a program.")
final class RunCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionFlags.ANY_PROGRAM)
  Path path;

  @Option(names = "--json", description = "Print each result as one line of JSON.")
  boolean json;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    Input input = flags.input(path);
    return input.driver().run(input.file(), input.options(), json, console);
  }
}
