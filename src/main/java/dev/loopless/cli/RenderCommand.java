package dev.loopless.cli;

import dev.loopless.compiler.Console;
import dev.loopless.compiler.Driver;
import dev.loopless.compiler.Outcome;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "render", description = "Print a program as self-contained C.")
final class RenderCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = "Matexpr (.mx, .jl) or UIR.")
  Path path;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    SourceFile file = SourceFile.read(path);
    return Driver.of(file).render(file, flags.options(), console);
  }
}
