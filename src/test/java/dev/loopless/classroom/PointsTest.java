package dev.loopless.classroom;

import static dev.loopless.testing.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Partial credit, and the reports that carry it. */
class PointsTest {
  private static final String WEIGHTS =
      "[weights]\nexamples = 1\naccepts = 3\nrejects = 2.5\nunambiguous = 1\ngrouping = 2.5\n";
  private static final String RIGHT = "grammar G; s : e EOF ; e : e '-' e | '(' e ')' | 'x' ;";

  @TempDir Path folder;

  private Path exercise(String weights) {
    write(
        folder, "ex/exercise.toml", "format = 1\nunambiguous = true\ngroups = [\"e\"]\n" + weights);
    write(folder, "ex/task.md", "# Minus\n```accept\nx-(x)\n```\n```reject\nx-\n```\n");
    write(folder, "ex/hints.md", "Think.");
    write(folder, "ex/starter.g4", "grammar G; s : 'x' EOF ;");
    return write(folder, "ex/reference.g4", RIGHT).getParent();
  }

  private List<NamedCsvRecord> gradebook(String weights) throws IOException {
    Cli result =
        Cli.run("exercise", "check", exercise(weights), folder.resolve("class"), "--report", "csv");
    try (CsvReader<NamedCsvRecord> rows = CsvReader.builder().ofNamedCsvRecord(result.out())) {
      return rows.stream().toList();
    }
  }

  @Test
  void aFaultCostsItsWeightAndDoingNothingEarnsNothing() throws IOException {
    write(folder, "class/a-right.g4", RIGHT);
    write(folder, "class/b-grouping.g4", RIGHT.replace("e '-' e", "<assoc=right> e '-' e"));
    write(folder, "class/c-no-eof.g4", RIGHT.replace("EOF", ""));
    write(folder, "class/d-starter.g4", "grammar G; s : 'x' EOF ;");
    write(folder, "class/e-everything.g4", "grammar G; s : C* EOF ; C : . ;");
    write(folder, "class/f-examples.g4", "grammar G; s : 'x-(x)' EOF ;");
    write(folder, "class/g-broken.g4", "grammar");
    Files.createDirectory(folder.resolve("class/h-absent"));
    List<NamedCsvRecord> rows = gradebook(WEIGHTS);
    assertThat(rows)
        .map(row -> row.getField("score"))
        .containsExactly("10", "7.5", "7.5", "0", "0", "0", "0", "0");
    assertThat(rows).allMatch(row -> row.getField("max_score").equals("10"));
    assertThat(rows.get(1).getFields())
        .endsWith("failed", "7.5", "10", "1", "3", "2.5", "1", "0", "wrongly groups \"x-x-x\"");
  }

  @Test
  void halfOfTheLanguageEarnsAPartOfWhatHasNoFault() {
    Path flat = write(folder, "G.g4", "grammar G; s : e EOF ; e : e '-' e | '(' 'x' ')' | 'x' ;");
    assertThat(Cli.run("exercise", "check", exercise(WEIGHTS), flat).out())
        .containsPattern("Score: [0-6]\\.\\d+/10 \\(examples 0\\.[1-9]/1, accepts 0/3, ")
        .contains("0% of its weight");
  }

  @Test
  void studentsTextStaysTextInASpreadsheet() throws IOException {
    List<String> guarded =
        List.of(" =1", "+1", "-1", "007", "1-2", "1e5", "=SUM(1,\"2\")", "@a", "March 5", "TRUE");
    List<String> plain = List.of("12345", "Mark", "Zoë", "a;=1");
    for (String name : Stream.concat(guarded.stream(), plain.stream()).toList()) {
      Files.createDirectories(folder.resolve("class").resolve(name));
    }
    write(folder, "class/new\nline/G.g4", "grammar G; s : ‘");
    List<NamedCsvRecord> rows = gradebook("");
    assertThat(rows)
        .map(row -> row.getField("student"))
        .containsAll(plain)
        .containsAll(guarded.stream().map(name -> "'" + name).toList())
        .contains("new\uFFFDline");
    assertThat(rows.get(0).getHeader())
        .containsExactly("student", "file", "result", "score", "max_score", "detail");
  }

  private JsonObject gradescope(String weights) {
    Cli result =
        Cli.run(
            "exercise",
            "check",
            exercise(weights),
            folder.resolve("submission"),
            "--report",
            "gradescope");
    return JsonParser.parseString(result.out()).getAsJsonObject();
  }

  /** The keys and values are those of "Output format" in Gradescope's Autograder Specifications. */
  @Test
  void gradescopeGetsItsPublishedFormat() {
    write(folder, "submission/G.g4", RIGHT.replace("e '-' e", "<assoc=right> e '-' e"));
    write(folder, "submission/Old.g4", "grammar");
    write(folder, "submission/notes.txt", "");
    JsonObject results = gradescope(WEIGHTS);
    assertThat(results.keySet())
        .containsExactly(
            "score", "output", "output_format", "test_output_format", "test_name_format", "tests");
    assertThat(results.getAsJsonPrimitive("score").isNumber()).isTrue();
    assertThat(results.get("score").getAsDouble()).isEqualTo(7.5);
    assertThat(results.get("output_format").getAsString()).isEqualTo("text");
    assertThat(results.getAsJsonArray("tests")).hasSize(5);
    assertThat(results.getAsJsonArray("tests").get(4))
        .isEqualTo(
            JsonParser.parseString(
                """
                {"name": "Groups as the task says", "score": 0, "max_score": 2.5, "status": "failed",
                 "output": "wrongly groups \\"x-x-x\\""}
                """));
  }

  @Test
  void gradescopeGetsAResultForAnEmptyFolderToo() throws IOException {
    Files.createDirectory(folder.resolve("submission"));
    JsonObject results = gradescope("");
    assertThat(results.get("score").getAsDouble()).isZero();
    assertThat(results.get("output").getAsString()).contains("the folder is empty");
    write(folder, "submission/Any.g4", RIGHT);
    assertThat(gradescope("").get("score").getAsDouble()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      weights = 3                  | 2 | exercise.toml:4:1: error: weights must be a table
      weights = { acepts = 1 }     | 2 | did you mean accepts?
      weights = { accepts = -1 }   | 2 | a weight is a number from 0
      weights = { accepts = nan }  | 2 | a weight is a number from 0
      weights = { accepts = "1" }  | 2 | a weight is a number from 0
      weights = { accepts = 0 }    | 2 | the weights add up to 0
      weights = { accepts = 1 }    | 0 | warning: [weights] has no rejects
      """)
  void badWeightsAreNamed(String weights, int exitCode, String message) {
    Cli result = Cli.run("exercise", "validate", exercise(weights));
    assertThat(result.err()).contains(message);
    assertThat(result.exitCode()).isEqualTo(exitCode);
  }

  @Test
  void aWeightNeedsItsSetting() {
    Path exercise = exercise("");
    write(folder, "ex/exercise.toml", "format = 1\n[weights]\ngrouping = 1");
    assertThat(Cli.run("exercise", "validate", exercise).err())
        .contains("exercise.toml:3:1: error: this exercise does not check what grouping");
  }
}
