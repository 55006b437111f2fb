package dev.loopless.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files in {@code examples/}, and what their tests have in common. */
final class Examples {
  static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.]*(e-?\\d+)?");

  private Examples() {}

  static List<String> stems() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("examples"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".mx"))
          .map(name -> name.substring(0, name.length() - ".mx".length()))
          .sorted()
          .toList();
    }
  }

  static Path source(String stem) {
    return Path.of("examples", stem + ".mx");
  }

  /** What a command line prints, given that it succeeds without a warning. */
  static String loopless(Object... arguments) {
    Cli run = Cli.run(arguments);
    assertThat(run.err()).isEmpty();
    assertThat(run.exitCode()).isZero();
    return run.out();
  }

  /** What another program prints, given that it succeeds without a warning. */
  static String silently(ScratchFolder workspace, List<String> command, Object... more) {
    List<String> line =
        Stream.concat(command.stream(), Arrays.stream(more).map(String::valueOf)).toList();
    Finished finished = workspace.run(line, Duration.ofMinutes(5));
    assertThat(finished.err()).as("%s", line).isEmpty();
    assertThat(finished.succeeded()).as("%s", line).isTrue();
    return finished.out();
  }

  static double[] numbers(String text) {
    return NUMBER
        .matcher(text)
        .results()
        .mapToDouble(match -> Double.parseDouble(match.group()))
        .toArray();
  }
}
