package dev.loopless.cli;

import dev.loopless.compiler.Console;
import dev.loopless.compiler.Driver;
import dev.loopless.compiler.Outcome;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Evaluate a program.")
final class RunCommand implements Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "Matexpr (.mx, .jl), Let (.let) or UIR (anything else).")
  Path path;

  @Option(names = "--json", description = "Print each result as one line of JSON.")
  boolean json;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    SourceFile file = SourceFile.read(path);
    return Driver.of(file).run(file, flags.options(), json, console);
  }
}
