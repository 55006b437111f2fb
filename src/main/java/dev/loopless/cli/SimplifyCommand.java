package dev.loopless.cli;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "simplify",
    description = "Print a program after differentiation and simplification.")
final class SimplifyCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionFlags.PROGRAM)
  Path path;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    return flags.input(path).driver().simplify(console);
  }
}
