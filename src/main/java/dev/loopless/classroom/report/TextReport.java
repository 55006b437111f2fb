package dev.loopless.classroom.report;

import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.grade.Fault;
import dev.loopless.classroom.grade.Finding;
import dev.loopless.classroom.grade.Grade;
import dev.loopless.source.DiagnosticPrinter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Grades in plain words. */
public final class TextReport {
  private TextReport() {}

  /** Everything that a student is told about one submission. Hints count from 1, and 0 is none. */
  public static String feedback(Exercise exercise, Grade grade, int hint) {
    StringBuilder out = new StringBuilder(DiagnosticPrinter.PLAIN.print(grade.diagnostics()));
    for (Finding finding : grade.findings()) {
      if (finding.fault() != Fault.GRAMMAR_ERROR) {
        out.append("The grammar ")
            .append(finding.summary())
            .append('\n')
            .append(finding.detail().indent(2));
      }
    }
    out.append(grade.passed() ? "passed: " : "failed: ").append(printable(grade.file()));
    Grade.Extent extent = grade.extent();
    if (extent != null) {
      out.append(" (start rule ").append(extent.startRule()).append(')');
      out.append(grade.passed() ? "\n" + howFar(exercise, extent) : "");
    }
    return out + "\n" + (hint > 0 && !grade.passed() ? hint(exercise, hint) : "");
  }

  private static String hint(Exercise exercise, int number) {
    int count = exercise.hints().size();
    if (number > count) {
      return "There is no hint " + number + ": this exercise has " + count + ".\n";
    }
    return "Hint "
        + number
        + " of "
        + count
        + ": "
        + exercise.hints().get(number - 1)
        + "\n"
        + (number < count ? "For the next, use --hint=" + (number + 1) + ".\n" : "");
  }

  /** One row for each submission, with its first fault. */
  public static String table(List<Grade> grades) {
    String heading = "submission";
    int width =
        Math.max(
            heading.length(),
            grades.stream().mapToInt(grade -> grade.file().length()).max().orElse(0));
    String row = "%-" + width + "s  %-6s  %s\n";
    StringBuilder out =
        new StringBuilder(String.format(Locale.ROOT, row, heading, "result", "detail"));
    for (Grade grade : grades) {
      out.append(
          String.format(
              Locale.ROOT,
              row,
              printable(grade.file()),
              grade.passed() ? "passed" : "failed",
              printable(summary(grade))));
    }
    return out.toString()
        + grades.stream().filter(Grade::passed).count()
        + " of "
        + grades.size()
        + " passed\n";
  }

  static String summary(Grade grade) {
    return grade.passed()
        ? "no difference on " + Objects.requireNonNull(grade.extent()).texts() + " texts"
        : grade.findings().get(0).summary();
  }

  private static String howFar(Exercise exercise, Grade.Extent extent) {
    return "It agrees with the reference on "
        + extent.texts()
        + " texts: every kind of text of up to "
        + extent.completeLength()
        + " characters,\nand others of up to "
        + extent.longest()
        + " characters derived from both grammars."
        + (exercise.unambiguous() ? " None has two trees." : "")
        + (exercise.groups().isEmpty() ? "" : " All are grouped alike.")
        + "\nThat is evidence, not a proof.";
  }

  /** Students name their own files, and a name must not forge a row or drive the terminal. */
  private static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "\uFFFD");
  }
}
