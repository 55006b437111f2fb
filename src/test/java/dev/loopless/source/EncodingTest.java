package dev.loopless.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-32", "ISO-8859-1"})
  void anotherEncodingIsNamedAsTheCause(String name) throws IOException {
    Charset charset = Charset.forName(name);
    for (String file : new String[] {"a.mx", "a.uir", "a.let"}) {
      Cli run = Cli.run("run", Files.writeString(folder.resolve(file), "é + 1\n", charset));
      assertThat(run.exitCode()).isEqualTo(2);
      assertThat(run.err().lines().findFirst().orElseThrow()).contains(file, "not UTF-8");
    }
    Files.writeString(folder.resolve("loopless.toml"), "[package]\nné = 1\n", charset);
    assertThat(Cli.run("build", "--project", folder).err()).contains("not UTF-8");
  }

  @Test
  void aStrayByteInACommentDoesNoHarmAndIsNotBlamed() throws IOException {
    Path file = folder.resolve("a.mx");
    assertThat(Cli.run("run", Files.writeString(file, "1 + 1 # é", ISO_8859_1)).out())
        .isEqualTo("2\n");
    assertThat(Cli.run("run", Files.writeString(file, "y # é", ISO_8859_1)).err())
        .contains("y is not defined")
        .doesNotContain("UTF-8");
  }
}
