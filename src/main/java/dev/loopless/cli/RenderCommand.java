package dev.loopless.cli;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "render", description = "Print a program as self-contained C.")
final class RenderCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionFlags.PROGRAM)
  Path path;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    return flags.input(path).driver().render(console);
  }
}
