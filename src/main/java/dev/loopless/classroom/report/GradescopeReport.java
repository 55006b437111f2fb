package dev.loopless.classroom.report;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.GsonBuilder;
import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.grade.Finding;
import dev.loopless.classroom.grade.Grade;
import dev.loopless.classroom.grade.Score;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * One student's grade as Gradescope's {@code results.json}. The fields are those of "Output format"
 * in its Autograder Specifications. The format {@code text} keeps a student's text from being read
 * as HTML.
 */
public final class GradescopeReport {
  private static final String TEXT = "text";

  record Results(
      BigDecimal score,
      String output,
      String outputFormat,
      String testOutputFormat,
      String testNameFormat,
      List<TestCase> tests) {}

  record TestCase(
      String name, BigDecimal score, BigDecimal maxScore, String status, String output) {}

  private GradescopeReport() {}

  /** With the numbered hint after a failure, unless the number is 0. */
  public static String of(Exercise exercise, Grade grade, int hint) {
    Score score = Objects.requireNonNull(grade.score());
    List<TestCase> tests =
        score.parts().isEmpty()
            ? List.of(
                new TestCase(
                    exercise.task().title(),
                    score.points(),
                    score.most(),
                    status(grade.passed()),
                    TextReport.summary(grade)))
            : score.parts().stream().map(part -> test(part, grade)).toList();
    Results results =
        new Results(
            score.points(), TextReport.feedback(exercise, grade, hint), TEXT, TEXT, TEXT, tests);
    return new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .create()
            .toJson(results)
        + "\n";
  }

  private static TestCase test(Score.Part part, Grade grade) {
    return new TestCase(
        part.criterion().title(),
        part.points(),
        part.weight(),
        status(part.met()),
        grade.findings().stream()
            .filter(finding -> finding.fault().costs().contains(part.criterion()))
            .map(Finding::summary)
            .collect(Collectors.joining("\n")));
  }

  private static String status(boolean passed) {
    return passed ? "passed" : "failed";
  }
}
