package dev.loopless.cli;

import dev.loopless.compiler.Console;
import dev.loopless.compiler.Driver;
import dev.loopless.compiler.Outcome;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Show where the cost is, or one stage of the compiler.")
final class ExplainCommand implements Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "Matexpr (.mx, .jl), Let (.let) or UIR (anything else).")
  Path path;

  @Option(names = "--stage", paramLabel = "S", description = "Print the product of this stage.")
  @Nullable String stage;

  @Option(names = "--dot", description = "Print the graph for Graphviz.")
  boolean dot;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    SourceFile file = SourceFile.read(path);
    return Driver.of(file).explain(file, flags.options(), stage, dot, console);
  }
}
