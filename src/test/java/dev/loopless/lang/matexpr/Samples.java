package dev.loopless.lang.matexpr;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The Matexpr programs that the tests keep as files. */
final class Samples {
  static final Path ROOT = Path.of("src/test/resources/matexpr");

  private Samples() {}

  static List<Path> in(String... folders) {
    List<Path> programs = new ArrayList<>();
    for (String folder : folders) {
      try (Stream<Path> files = Files.list(ROOT.resolve(folder))) {
        files.filter(file -> file.toString().endsWith(".mx")).sorted().forEach(programs::add);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return programs;
  }

  /**
   * Runs a command on a source, which is saved as {@code input.mx}. The folder is left out of
   * messages.
   */
  static Cli run(Path folder, String command, String source) throws IOException {
    Cli result = Cli.run(command, Files.writeString(folder.resolve("input.mx"), source));
    return new Cli(result.exitCode(), result.out(), result.err().replace(folder + "/", ""));
  }

  /** Diagnostics without their quoted source lines. */
  static String messages(Cli result) {
    return result.err().replaceAll("(?m)^ +\\d* \\|.*\n", "");
  }
}
