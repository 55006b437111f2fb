package dev.loopless.lang.matlab.octave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds MATLAB's built-ins, expressions and whole programs to Octave's classes, sizes and values.
 */
class OctaveAgreementTest {
  private static final String BEFORE_ANSWER = " is ";

  @TempDir Path folder;

  /** The names of the tables, or those that the property {@code octave.cases} matches. */
  static List<String> tables() throws IOException {
    try (Stream<Path> files = Files.list(OctaveCase.RESOURCES.resolve("cases"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.matches(System.getProperty("octave.cases", ".*") + ".txt"))
          .sorted()
          .toList();
    }
  }

  @Tag("toolchain")
  @ParameterizedTest
  @MethodSource("tables")
  void table(String name) throws IOException, InterruptedException {
    List<OctaveCase> cases = Octave.read("cases/" + name);
    List<double @Nullable []> answers = Octave.answers(folder, cases);
    Octave.requireNone(cases.size(), at -> cases.get(at).differences(folder, answers.get(at)));
  }

  /** Each line of {@code stored.txt} is a case and what Octave 7.3 gave for it. */
  @Test
  void storedAnswers() {
    List<String[]> lines =
        OctaveCase.lines(OctaveCase.RESOURCES.resolve("stored.txt")).stream()
            .map(line -> line.split(BEFORE_ANSWER, 2))
            .toList();
    assertThat(lines).isNotEmpty();
    Octave.requireNone(
        lines.size(),
        at ->
            OctaveCase.of(lines.get(at)[0])
                .differences(folder, OctaveCase.numbers(lines.get(at)[1])));
  }
}
