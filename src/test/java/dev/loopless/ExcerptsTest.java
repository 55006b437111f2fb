package dev.loopless;

import static dev.loopless.testing.Folders.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the manual's excerpts of C, Java and TOML to the things that they are taken from. */
class ExcerptsTest {
  private static final Cli SILENT = new Cli(0, "", "");

  @TempDir Path folder;

  private static List<String> blocks(String page, String tag) throws IOException {
    return Pattern.compile("(?ms)^ *```" + tag + "\n(.*?)^ *```$")
        .matcher(Files.readString(Path.of("docs", page + ".md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** Spacing is free. Anything may stand for an ellipsis, or between declarations. */
  private static void assertQuotes(String excerpt, Path file) throws IOException {
    assertThat(Files.readString(file).replaceAll("\\s", ""))
        .containsSubsequence(excerpt.replaceAll("\\s", "").split("/\\*…\\*/|\\*…|(?<=[;}])"));
  }

  private void compile(Object... arguments) {
    Cli result = Cli.run("compile", "-o", folder, arguments);
    assertThat(result.exitCode()).as(result.err()).isZero();
  }

  @Test
  void theHeaderOfASingleCall() throws IOException {
    compile(write(folder, "predict.mx", blocks("c-interface", "julia").get(0)));
    assertQuotes(blocks("c-interface", "c").get(0), folder.resolve("predict.h"));
  }

  @Test
  void theHeadersOfABatch() throws IOException {
    List<String> shown = blocks("batches", "c");
    compile("examples/particles.mx", "--shared=odometry,beacons,ranges,sigma");
    assertQuotes(shown.get(0), folder.resolve("particles.h"));
    compile("examples/particles.mx", "--target=cuda");
    assertQuotes(shown.get(1), folder.resolve("particles.h"));
  }

  @Test
  void theHeaderOfTheTutorial() throws IOException {
    compile("filter", "--project=examples/tutorial");
    assertQuotes(blocks("tutorial", "c").get(0), folder.resolve("filter.h"));
  }

  @Test
  void theRowsThatAMaintainerCopies() throws IOException {
    List<String> shown = blocks("extending", "java");
    Path sources = Path.of("src/main/java/dev/loopless");
    assertQuotes(shown.get(0), sources.resolve("lang/matexpr/builtin/ScalarRows.java"));
    assertQuotes(shown.get(1), sources.resolve("uir/simplify/FloatRules.java"));
  }

  @Test
  void theManifest() throws IOException {
    write(folder, "loopless.toml", blocks("projects", "toml").get(0));
    write(folder, "src/main.mx", "@matexpr f(x) = geometry.twice(x)\n");
    write(
        folder, "deps/geometry/loopless.toml", "[package]\nname = 'geometry'\nversion = '1.2.7'\n");
    write(folder, "deps/geometry/src/twice.mx", "twice(x) = 2x\n");
    compile("main", "--project", folder);
    assertThat(folder.resolve("main.h")).content(UTF_8).contains("void f(float x,");
  }

  @Test
  void theSettingsOfAnExercise() throws IOException {
    for (String name : List.of("task.md", "reference.g4", "starter.g4", "hints.md")) {
      Files.copy(Path.of("examples/classroom/logic", name), folder.resolve(name));
    }
    write(folder, "exercise.toml", blocks("classroom", "toml").get(0));
    assertThat(Cli.run("exercise", "validate", folder).out()).contains("is ready");
  }

  @Test
  void theScopeMap() throws IOException {
    Path grammar =
        write(
            folder,
            "Sql.g4",
            """
            lexer grammar Sql;
            VARCHAR : 'varchar' ;
            CAST : '::' ;
            HINT : '--+' [a-z]* -> type(COMMENT) ;
            REGEX : '/' [a-z]+ '/' ;
            COMMENT : '--' [a-z]* | {true}? 'c' [a-z]* ;
            """);
    Path scopes = write(folder, "Sql.toml", blocks("highlighting", "toml").get(0));
    Path exported = folder.resolve("sql.json");
    assertThat(
            Cli.run(
                "highlight",
                "export",
                "--format=textmate",
                "--grammar",
                grammar,
                "--scopes",
                scopes,
                "-o",
                exported))
        .isEqualTo(SILENT);
    assertThat(exported).content(UTF_8).contains("ddl", "storage.type", "punctuation");
  }
}
