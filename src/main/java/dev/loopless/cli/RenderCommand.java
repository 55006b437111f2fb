package dev.loopless.cli;

import dev.loopless.compiler.Console;
import dev.loopless.compiler.Outcome;
import dev.loopless.project.Input;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "render", description = "Print a program as self-contained C.")
final class RenderCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionFlags.C_PROGRAM)
  Path path;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    Input input = flags.input(path);
    return input.driver().render(input.file(), input.options(), console);
  }
}
