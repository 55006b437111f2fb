package dev.loopless.cli;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.project.Input;
import dev.loopless.source.DiagnosticException;
import dev.loopless.verify.Settings;
import dev.loopless.verify.Verification;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "verify", description = "Build the C, and test it and its derivatives.")
final class VerifyCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionFlags.PROGRAM)
  Path path;

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "Random inputs for each kernel (default: ${DEFAULT-VALUE}).")
  int samples = Settings.DEFAULT_SAMPLES;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The seed of the random inputs (default: ${DEFAULT-VALUE}).")
  long seed = 1;

  @Option(
      names = "--cc",
      paramLabel = "CMD",
      description = "The C compiler, with any flags (default: $CC, else cc).")
  Optional<String> compiler = Optional.empty();

  @Option(
      names = "--launcher",
      paramLabel = "CMD",
      description = "An emulator that runs what the compiler builds.")
  Optional<String> launcher = Optional.empty();

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    if (samples < 1 || samples > Settings.MAX_SAMPLES) {
      throw new DiagnosticException(null, "--samples must be from 1 to " + Settings.MAX_SAMPLES);
    }
    Input input = flags.input(path);
    return new Verification(new Settings(samples, seed, compiler, launcher), console)
        .verify(input.file(), input.options(), input.sources());
  }
}
