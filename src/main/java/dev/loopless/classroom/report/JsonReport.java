package dev.loopless.classroom.report;

import com.google.gson.GsonBuilder;
import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.grade.Finding;
import dev.loopless.classroom.grade.Grade;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Grades as JSON. Autograders read the names of these records' fields. */
public final class JsonReport {
  private static final int FORMAT = 1;

  record Report(int format, String exercise, boolean passed, List<Submission> submissions) {}

  record Submission(
      String file,
      boolean passed,
      List<Message> diagnostics,
      List<Fault> findings,
      Grade.@Nullable Extent compared,
      String feedback) {}

  record Message(
      String severity, @Nullable Integer line, @Nullable Integer column, String message) {}

  record Fault(String kind, @Nullable String text, String summary, String detail) {}

  private JsonReport() {}

  /** With the numbered hint for each failed submission, unless the number is 0. */
  public static String of(Exercise exercise, List<Grade> grades, int hint) {
    List<Submission> submissions =
        grades.stream().map(grade -> submission(exercise, grade, hint)).toList();
    Report report =
        new Report(FORMAT, exercise.name(), grades.stream().allMatch(Grade::passed), submissions);
    return new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .serializeNulls()
            .create()
            .toJson(report)
        + "\n";
  }

  private static Submission submission(Exercise exercise, Grade grade, int hint) {
    return new Submission(
        grade.file(),
        grade.passed(),
        grade.diagnostics().stream().map(JsonReport::message).toList(),
        grade.findings().stream().map(JsonReport::fault).toList(),
        grade.extent(),
        TextReport.feedback(exercise, grade, hint));
  }

  private static Message message(Diagnostic diagnostic) {
    Span span = diagnostic.span();
    return new Message(
        diagnostic.severity().name().toLowerCase(Locale.ROOT),
        span == null ? null : span.line(),
        span == null ? null : span.column(),
        diagnostic.message());
  }

  private static Fault fault(Finding finding) {
    return new Fault(finding.fault().id(), finding.text(), finding.summary(), finding.detail());
  }
}
