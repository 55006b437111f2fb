package dev.loopless.classroom;

import static dev.loopless.testing.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.classroom.grade.Grader;
import dev.loopless.classroom.grade.ReferenceGrammar;
import dev.loopless.source.SourceFile;
import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HandoutTest {
  private static final Path LOGIC = Path.of("examples/classroom/logic");
  private static final Path SUBMISSIONS = Path.of("examples/classroom/submissions");

  @TempDir static Path handout;
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    assertThat(Cli.run("exercise", "start", LOGIC, "-o", handout).out())
        .contains("exercise check " + handout.resolve("logic.handout.json"));
  }

  @Test
  void holdsNothingOfTheReferencesRules() throws IOException {
    for (String name : handout.toFile().list()) {
      assertThat(Files.readString(handout.resolve(name)))
          .doesNotContain("formula :", "formula '", "\"formula\"", "'&'");
    }
  }

  @Test
  void givesTheSameVerdictsAndSaysThatTheGradeUsesMore() {
    assertThat(Cli.run("exercise", "check", handout, SUBMISSIONS).out())
        .containsSubsequence(
            "1-loops.g4",
            "passed",
            "2-one-level.g4",
            "wrongly groups",
            "3-no-eof.g4",
            "wrongly accepts",
            "4-typo.g4",
            "no rule called atmo",
            "The final grade uses more");
    assertThat(
            Cli.run("exercise", "check", handout, SUBMISSIONS.resolve("2-one-level.g4"), "--hint")
                .out())
        .containsSubsequence(
            "yours:    [p | p] & p", "expected: p | [p & p]", "uses more", "Hint 1")
        .doesNotContain("Score");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dangling-else", "lists", "numbers", "powers"})
  void passesTheRightAnswersToShippedExercisesAndFailsTheWrongOnes(String name) throws IOException {
    Grader grader = new Grader(new ReferenceGrammar(Exercises.find(name)).handout());
    for (ShippedExercisesTest.Answer answer : ShippedExercisesTest.answers()) {
      if (answer.exercise().equals(name)) {
        assertThat(grader.grade(new SourceFile("answer.g4", answer.grammar())).passed())
            .as(answer.feedback())
            .isEqualTo(answer.isRight());
      }
    }
  }

  @Test
  void triesCharactersThatTheReferenceTreatsAlike() throws IOException {
    String onlyP = Files.readString(LOGIC.resolve("reference.g4")).replace("[pq]", "[p]");
    assertThat(Cli.run("exercise", "check", handout, write(folder, "G.g4", onlyP)).out())
        .contains("wrongly rejects \"q\"");
  }

  @Test
  void givesNoPointsAndIsNoExercise() {
    assertThat(Cli.run("exercise", "check", handout, SUBMISSIONS, "--report", "csv").err())
        .contains("is a handout");
    assertThat(Cli.run("exercise", "validate", handout).err()).contains("is a handout");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "format":1       | "format":2         | newer loopless
      "labels"         | "lables"           | is damaged
      "middle"         | "muddle"           | is damaged
      "tokens":[0,1]   | "tokens":[0]       | is damaged
      "groups":[0,0]   | "groups":[0,7]     | is damaged
      "Logic.g4"       | "../Logic.g4"      | is damaged
      {                | [                  | is damaged
      """)
  void aDamagedFileIsRefused(String from, String to, String message) throws IOException {
    String stored = Files.readString(handout.resolve("logic.handout.json"));
    write(folder, "logic.handout.json", stored.replace(from, to));
    Cli result = Cli.run("exercise", "check", folder, handout.resolve("Logic.g4"));
    assertThat(result.err()).contains(message);
    assertThat(result.exitCode()).isEqualTo(2);
  }

  @Test
  void aFolderOfSeveralHandoutsMustNameOne() throws IOException {
    Files.copy(handout.resolve("logic.handout.json"), folder.resolve("a.handout.json"));
    Path second =
        Files.copy(handout.resolve("logic.handout.json"), folder.resolve("b.handout.json"));
    Path right = LOGIC.resolve("reference.g4");
    assertThat(Cli.run("exercise", "check", folder, right).err())
        .contains("name one: ", "b.handout.json");
    assertThat(Cli.run("exercise", "check", second, right).exitCode()).isZero();
  }
}
