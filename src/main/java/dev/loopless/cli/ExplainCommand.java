package dev.loopless.cli;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Show where the cost is, or one stage of the compiler.")
final class ExplainCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionFlags.PROGRAM)
  Path path;

  @Option(names = "--stage", paramLabel = "S", description = "Print the product of this stage.")
  @Nullable String stage;

  @Option(names = "--dot", description = "Print the graph for Graphviz.")
  boolean dot;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    return flags.input(path).driver().explain(stage, dot, console);
  }
}
