package dev.loopless.cli;

import dev.loopless.compiler.Console;
import dev.loopless.compiler.Outcome;
import dev.loopless.project.Input;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "simplify",
    description = "Print a program after differentiation and simplification.")
final class SimplifyCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionFlags.ANY_PROGRAM)
  Path path;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    Input input = flags.input(path);
    return input.driver().simplify(input.file(), input.options(), console);
  }
}
