package dev.loopless.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.classroom.grade.ExerciseValidator;
import dev.loopless.classroom.grade.Grade;
import dev.loopless.classroom.grade.Grader;
import dev.loopless.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Grades the answers in the resource folder {@code answers}. Each file starts with rules that its
 * answers share. Each answer follows a line {@code --- FEEDBACK}, with the first feedback that it
 * must get; one that starts with {@code grammar} stands alone.
 */
@Tag("toolchain")
class ShippedExercisesTest {
  /** One for each exercise, as for a folder of submissions. */
  private static final Map<String, Grader> GRADERS = new HashMap<>();

  record Answer(String exercise, String feedback, String grammar) {
    boolean isRight() {
      return feedback.equals("passed");
    }
  }

  static List<String> exercises() {
    return Exercises.shippedNames();
  }

  static List<Answer> answers() throws IOException {
    List<Answer> answers = new ArrayList<>();
    for (String exercise : exercises()) {
      try (InputStream in = Exercise.class.getResourceAsStream("answers/" + exercise + ".txt")) {
        String[] sections =
            new String(in.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^--- ", -1);
        for (int index = 1; index < sections.length; index++) {
          String[] parts = sections[index].split("\\R", 2);
          answers.add(
              new Answer(
                  exercise,
                  parts[0],
                  parts[1].startsWith("grammar")
                      ? parts[1]
                      : "grammar Answer;\n" + parts[1] + sections[0]));
        }
      }
    }
    return answers;
  }

  @ParameterizedTest
  @MethodSource("exercises")
  void theReferencePassesAndTheStarterFails(String name) throws IOException {
    assertThat(ExerciseValidator.problems(Exercises.find(name))).isEmpty();
    List<Answer> own = answers().stream().filter(answer -> answer.exercise().equals(name)).toList();
    assertThat(own).filteredOn(Answer::isRight).isNotEmpty();
    assertThat(own).filteredOn(answer -> !answer.isRight()).hasSizeGreaterThanOrEqualTo(3);
  }

  @ParameterizedTest
  @MethodSource("answers")
  void eachAnswerGetsItsFeedback(Answer answer) {
    Grade grade =
        GRADERS
            .computeIfAbsent(answer.exercise(), name -> new Grader(Exercises.find(name)))
            .grade(new SourceFile("answer.g4", answer.grammar()));
    assertThat(grade.passed() ? "passed" : grade.findings().get(0).summary())
        .as(answer.exercise())
        .isEqualTo(answer.feedback());
  }
}
