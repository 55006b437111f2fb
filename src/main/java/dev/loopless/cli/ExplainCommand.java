package dev.loopless.cli;

import dev.loopless.compiler.Console;
import dev.loopless.compiler.Outcome;
import dev.loopless.project.Input;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Show where the cost is, or one stage of the compiler.")
final class ExplainCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionFlags.ANY_PROGRAM)
  Path path;

  @Option(names = "--stage", paramLabel = "S", description = "Print the product of this stage.")
  @Nullable String stage;

  @Option(names = "--dot", description = "Print the graph for Graphviz.")
  boolean dot;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    Input input = flags.input(path);
    return input.driver().explain(input.file(), input.options(), stage, dot, console);
  }
}
