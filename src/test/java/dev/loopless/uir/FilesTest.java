package dev.loopless.uir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import dev.loopless.uir.simplify.Simplifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests that are UIR files, each of which carries what it expects. */
class FilesTest {
  private static final Path FILES = Path.of("src/test/resources/uir");

  @ParameterizedTest
  @ValueSource(strings = {"src/test/resources/uir", "examples/uir"})
  void everyFileMeetsItsHeader(String folder) {
    assertThat(Cli.run("test", folder).out()).matches("[1-9][0-9]* passed, 0 failed\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"swap", "rotate", "lookup", "calls"})
  void theAssertsOfAnExampleHold(String name) {
    assertThat(Cli.run("run", "examples/uir/" + name + ".uir")).isEqualTo(new Cli(0, "", ""));
  }

  static Set<String> rules() {
    return Simplifier.equations().keySet();
  }

  @ParameterizedTest
  @MethodSource("rules")
  void everyRuleHasAFileInWhichItFires(String rule) {
    assertThat(Cli.run("explain", FILES.resolve("rules/" + rule + ".uir")).out())
        .contains("  " + rule + ": ");
  }

  static List<Path> errors() throws IOException {
    try (Stream<Path> files = Files.list(FILES.resolve("errors"))) {
      return files.sorted().toList();
    }
  }

  /** The lines after {@code #>} are stderr, without the file's name and the indented excerpts. */
  @ParameterizedTest
  @MethodSource("errors")
  void anErrorIsWordedAsItsFileSays(Path file) throws IOException {
    List<String> expected =
        Files.readAllLines(file).stream()
            .filter(line -> line.startsWith("#> "))
            .map(line -> line.substring(3))
            .toList();
    assertThat(
            Cli.run("run", file)
                .err()
                .replace(file + ":", "")
                .lines()
                .filter(line -> !line.startsWith(" ")))
        .isNotEmpty()
        .containsExactlyElementsOf(expected);
  }
}
