package dev.loopless.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TutorialTest {
  private static final Path PROJECT = Path.of("examples/tutorial");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "loopless.toml",
        "CMakeLists.txt",
        "src/pendulum.mx",
        "src/filter.mx",
        "src/simulator.mx",
        "deps/estimation/loopless.toml",
        "deps/estimation/src/kalman.mx",
        "test/converges.c"
      })
  void thePageShowsEachFileAsItIs(String name) throws IOException {
    assertThat(Path.of("docs/tutorial.md"))
        .content(UTF_8)
        .contains("\n" + Files.readString(PROJECT.resolve(name)) + "```");
  }

  @Test
  void theFilterPassesVerify() {
    assertThat(Cli.run("verify", "filter", "--project", PROJECT).out())
        .doesNotContain("NOT CHECKED")
        .endsWith("no mismatch\n");
  }

  @Test
  void theProjectPassesItsOwnAssertions() {
    assertThat(Cli.run("check", "--project", PROJECT)).isEqualTo(new Cli(0, "", ""));
  }
}
