package dev.loopless.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestTest {
  private Tree app;

  @BeforeEach
  void makeProject(@TempDir Path folder) throws IOException {
    app = Tree.app(folder.toRealPath(), "lib");
  }

  /** Each row continues a manifest after its [package] and name. A semicolon ends a line. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          verison = '1'                                  | 3:1: error: unknown key verison in [package]
          version = 1                                    | 3:1: error: version must be a string
          version = '^1'                                 | 3:1: error: version must be like
          name = 'twice'                                 | 3:1: error: name previously defined
          version =                                      | 3:10: error:
          [source]                                       | 3:1: error: unknown key source
          [sources];roots = 'src'                        | 4:1: error: roots must be a list of strings
          [sources];roots = ['lib']                      | 4:1: error: the folder lib does not exist
          [sources];roots = ['src/main.mx']              | 4:1: error: src/main.mx is not a folder
          [dependencies];lib = '1.0'                     | 4:1: error: lib must be a table
          [dependencies];lib = { version = '1' }         | 4:1: error: [dependencies.lib] needs a path
          [dependencies];lib = { git = 'x' }             | 4:9: error: unknown key git
          [dependencies];lib = { path = 'gone' }         | 4:9: error: the folder gone does not exist
          [dependencies];lib = { path = 'src' }          | 4:9: error: src has no loopless.toml
          [dependencies];my-lib = { path = 'deps/lib' }  | 4:1: error: code cannot name a dependency my-lib
          [dependencies];me = { path = '.' }             | 4:8: error: this dependency is a cycle: app → app
          [dependencies.l];path='deps/lib';version='1.20'| 5:1: error: version mismatch: l must be 1.20, but is 1.2.3
          [entrypoints.a];float = 'f32'                  | 3:1: error: [entrypoints.a] needs a path
          [entrypoints.a];path = 'a.mx'                  | 4:1: error: the file a.mx does not exist
          [entrypoints.a];path = 'loopless.toml'         | 4:1: error: an entry point ends in .mx or .jl
          [entrypoints.'../a'];path = 'src/main.mx'      | 3:1: error: the name of an entry point has only
          [entrypoints.a];path = 'a.mx';float = 'f16'    | 5:1: error: float must be one of f64, f32
          [entrypoints.a];path = 'a.mx';batch = 'yes'    | 5:1: error: batch must be true or false
          [entrypoints.a];path = 'a.mx';prefix = '1'     | 5:1: error: prefix must be the start of a C name
          [entrypoints.a];path = 'a.mx';max-ops = 0      | 5:1: error: max-ops must be a positive integer
          """)
  void refusesAtThePlace(String lines, String message) {
    app.with("loopless.toml", Tree.PACKAGE + lines.replace(';', '\n'));
    for (Cli cli :
        new Cli[] {app.run("build"), app.run("run", app.root().resolve("src/main.mx"))}) {
      assertThat(cli.err()).startsWith("loopless.toml:" + message);
      assertThat(cli.exitCode()).isEqualTo(2);
    }
  }

  @Test
  void aCycleIsNamedWhereItCloses() {
    app.with(
        "deps/lib/loopless.toml",
        "[package]\nname = \"lib\"\n[dependencies]\nup = { path = \"../..\" }");
    assertThat(app.main("1"))
        .isEqualTo(
            "deps/lib/loopless.toml:4:8: error: this dependency is a cycle: app → lib → app");
  }

  @Test
  void acceptsAMatchingVersionInAFileFromWindows() {
    String manifest = "[dependencies]\nlib = { path = 'deps/lib', version = '1.2' }";
    app.with("loopless.toml", "\uFEFF" + (Tree.PACKAGE + manifest).replace("\n", "\r\n"));
    assertThat(app.run("check")).isEqualTo(new Cli(0, "", ""));
  }
}
