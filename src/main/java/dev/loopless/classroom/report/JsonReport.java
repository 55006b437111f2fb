package dev.loopless.classroom.report;

import com.google.gson.GsonBuilder;
import dev.loopless.classroom.Assignment;
import dev.loopless.classroom.Handout;
import dev.loopless.classroom.grade.Finding;
import dev.loopless.classroom.grade.Grade;
import dev.loopless.classroom.grade.Score;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Grades as JSON. Autograders read the names of these records' fields. */
public final class JsonReport {
  private static final int FORMAT = 1;

  record Report(
      int format, String exercise, boolean handout, boolean passed, List<Submission> submissions) {}

  record Submission(
      String student,
      String file,
      boolean passed,
      @Nullable Points score,
      List<Message> diagnostics,
      List<Fault> findings,
      Grade.@Nullable Extent compared,
      String feedback) {}

  record Points(BigDecimal points, BigDecimal most, Map<String, BigDecimal> parts) {}

  record Message(
      String severity, @Nullable Integer line, @Nullable Integer column, String message) {}

  record Fault(String kind, @Nullable String text, String summary, String detail) {}

  private JsonReport() {}

  /** With the numbered hint for each failed submission, unless the number is 0. */
  public static String of(Assignment assignment, List<Grade> grades, int hint) {
    List<Submission> submissions =
        grades.stream().map(grade -> submission(assignment, grade, hint)).toList();
    Report report =
        new Report(
            FORMAT,
            assignment.name(),
            assignment instanceof Handout,
            grades.stream().allMatch(Grade::passed),
            submissions);
    return new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .serializeNulls()
            .create()
            .toJson(report)
        + "\n";
  }

  private static Submission submission(Assignment assignment, Grade grade, int hint) {
    return new Submission(
        grade.student(),
        grade.file(),
        grade.passed(),
        grade.score() == null ? null : points(grade.score()),
        grade.diagnostics().stream().map(JsonReport::message).toList(),
        grade.findings().stream().map(JsonReport::fault).toList(),
        grade.extent(),
        TextReport.feedback(assignment, grade, hint));
  }

  private static Points points(Score score) {
    Map<String, BigDecimal> parts = new LinkedHashMap<>();
    score.parts().forEach(part -> parts.put(part.criterion().key(), part.points()));
    return new Points(score.points(), score.most(), parts);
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
