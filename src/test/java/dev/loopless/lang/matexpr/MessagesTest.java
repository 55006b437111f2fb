package dev.loopless.lang.matexpr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The table in {@code messages.txt}: each source, a line of dashes, and exactly what is reported.
 */
class MessagesTest {
  static List<String> rows() throws IOException {
    return List.of(Files.readString(Samples.ROOT.resolve("messages.txt")).split("(?m)^=====\n"));
  }

  @ParameterizedTest
  @MethodSource("rows")
  void reportsExactly(String row, @TempDir Path folder) throws IOException {
    String[] parts = row.split("(?m)^-----\n", -1);
    Cli check = Samples.run(folder, "check", parts[0]);
    assertThat(Samples.messages(check).replace("input.mx:", "")).isEqualTo(parts[1]);
    assertThat(check.exitCode())
        .isEqualTo(parts[1].contains("assertion failed") ? 1 : parts[1].contains("error:") ? 2 : 0);
  }
}
