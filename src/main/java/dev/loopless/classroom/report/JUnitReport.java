package dev.loopless.classroom.report;

import static org.apache.commons.text.StringEscapeUtils.escapeXml10;

import dev.loopless.classroom.Assignment;
import dev.loopless.classroom.grade.Grade;
import java.util.List;

/** Grades in the XML that build servers read: one test case for each submission. */
public final class JUnitReport {
  private JUnitReport() {}

  /** With the numbered hint for each failed submission, unless the number is 0. */
  public static String of(Assignment assignment, List<Grade> grades, int hint) {
    String name = escapeXml10(assignment.name());
    long failures = grades.stream().filter(grade -> !grade.passed()).count();
    StringBuilder out = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.append(
        "<testsuite name=\""
            + name
            + "\" tests=\""
            + grades.size()
            + "\" failures=\""
            + failures
            + "\" errors=\"0\" skipped=\"0\">\n");
    for (Grade grade : grades) {
      String feedback = escapeXml10(TextReport.feedback(assignment, grade, hint));
      out.append(
          "  <testcase classname=\"" + name + "\" name=\"" + escapeXml10(grade.file()) + "\">\n");
      if (grade.passed()) {
        out.append("    <system-out>" + feedback + "</system-out>\n");
      } else {
        out.append(
            "    <failure type=\""
                + grade.findings().get(0).fault().id()
                + "\" message=\""
                + escapeXml10(TextReport.summary(grade))
                + "\">"
                + feedback
                + "</failure>\n");
      }
      out.append("  </testcase>\n");
    }
    return out + "</testsuite>\n";
  }
}
