package dev.loopless.cli;

import dev.loopless.compiler.Console;
import dev.loopless.compiler.Driver;
import dev.loopless.compiler.Outcome;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "simplify",
    description = "Print a program after differentiation and simplification.")
final class SimplifyCommand implements Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "Matexpr (.mx, .jl), Let (.let) or UIR (anything else).")
  Path path;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    SourceFile file = SourceFile.read(path);
    return Driver.of(file).simplify(file, flags.options(), console);
  }
}
