package dev.loopless.cli;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.front.api.RunOutput;
import dev.loopless.front.api.StandaloneLanguage;
import dev.loopless.lang.Languages;
import dev.loopless.project.Input;
import dev.loopless.source.DiagnosticException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Evaluate a program.")
final class RunCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionFlags.PROGRAM)
  Path path;

  @Option(names = "--json", description = "Print each result as one line of JSON.")
  boolean json;

  @Option(names = "--trace", description = "Print each step of a program that has no kernels.")
  boolean trace;

  @Option(names = "--values", description = "Print the final values of a UIR program.")
  boolean values;

  @Option(
      names = "--trace-nan",
      description = "Say where each NaN or infinity in a kernel's result arose.")
  boolean traceNaN;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    if (json && (trace || values)) {
      throw new DiagnosticException(
          null, "--trace and --values print text, so they exclude --json");
    }
    Input input = flags.input(path);
    if (traceNaN && Languages.of(input.file()) instanceof StandaloneLanguage) {
      throw new DiagnosticException(
          null, "--trace-nan is for programs with kernels; --trace prints each step of this one");
    }
    return input.driver().run(new RunOutput(json, trace, values, traceNaN), console);
  }
}
