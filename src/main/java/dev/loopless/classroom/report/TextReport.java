package dev.loopless.classroom.report;

import dev.loopless.classroom.Assignment;
import dev.loopless.classroom.Handout;
import dev.loopless.classroom.grade.Fault;
import dev.loopless.classroom.grade.Finding;
import dev.loopless.classroom.grade.Grade;
import dev.loopless.classroom.grade.Score;
import dev.loopless.source.DiagnosticPrinter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Grades in plain words. */
public final class TextReport {
  private static final String HANDOUT_ONLY =
      "This check uses only the handout's texts. The final grade uses more.\n";

  private TextReport() {}

  /** Everything that a student is told about one submission. Hints count from 1, and 0 is none. */
  public static String feedback(Assignment assignment, Grade grade, int hint) {
    StringBuilder out = new StringBuilder(DiagnosticPrinter.PLAIN.print(grade.diagnostics()));
    for (Finding finding : grade.findings()) {
      if (finding.fault() != Fault.GRAMMAR_ERROR && finding.fault() != Fault.NO_GRAMMAR) {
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
      out.append(grade.passed() ? "\n" + howFar(assignment, extent) : "");
    }
    out.append('\n').append(assignment instanceof Handout ? HANDOUT_ONLY : "");
    partialCredit(grade).ifPresent(score -> out.append(points(score)));
    return out + (hint > 0 && !grade.passed() ? hint(assignment, hint) : "");
  }

  private static Optional<Score> partialCredit(Grade grade) {
    return Optional.ofNullable(grade.score()).filter(score -> !score.parts().isEmpty());
  }

  private static String points(Score score) {
    boolean scaled =
        score.progress().compareTo(BigDecimal.ONE) < 0
            && score.parts().stream().anyMatch(Score.Part::met);
    return "Score: "
        + fraction(score)
        + score.parts().stream()
            .map(part -> part.criterion().key() + " " + part.points() + "/" + part.weight())
            .collect(Collectors.joining(", ", " (", ")\n"))
        + (scaled
            ? "A part without a fault earns "
                + score.progress().movePointRight(2).intValue()
                + "% of its weight: so far has the grammar come from the starter to the language.\n"
            : "");
  }

  private static String fraction(Score score) {
    return score.points() + "/" + score.most();
  }

  private static String hint(Assignment assignment, int number) {
    int count = assignment.hints().size();
    if (number > count) {
      return "There is no hint " + number + ": this exercise has " + count + ".\n";
    }
    return "Hint "
        + number
        + " of "
        + count
        + ": "
        + assignment.hints().get(number - 1)
        + "\n"
        + (number < count ? "For the next, use --hint=" + (number + 1) + ".\n" : "");
  }

  /** One row for each submission, with its first fault. */
  public static String table(Assignment assignment, List<Grade> grades) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("submission", "result", "score", "detail"));
    for (Grade grade : grades) {
      rows.add(
          List.of(
              printable(grade.file()),
              grade.passed() ? "passed" : "failed",
              partialCredit(grade).map(TextReport::fraction).orElse(""),
              printable(summary(grade))));
    }
    boolean scored = grades.stream().anyMatch(grade -> partialCredit(grade).isPresent());
    String format =
        "%1$-"
            + width(rows, 0)
            + "s  %2$s  "
            + (scored ? "%3$-" + width(rows, 2) + "s  " : "")
            + "%4$s\n";
    return rows.stream()
            .map(row -> String.format(Locale.ROOT, format, row.toArray()))
            .collect(Collectors.joining())
        + grades.stream().filter(Grade::passed).count()
        + " of "
        + grades.size()
        + " passed\n"
        + (assignment instanceof Handout ? HANDOUT_ONLY : "");
  }

  private static int width(List<List<String>> rows, int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
  }

  static String summary(Grade grade) {
    return grade.passed()
        ? "no difference on " + Objects.requireNonNull(grade.extent()).texts() + " texts"
        : grade.findings().get(0).summary();
  }

  private static String howFar(Assignment assignment, Grade.Extent extent) {
    String trees =
        (assignment.unambiguous() ? " None has two trees." : "")
            + (assignment.grouped() ? " All are grouped alike." : "");
    if (assignment instanceof Handout) {
      return "It agrees with the labels of " + extent.texts() + " texts." + trees;
    }
    return "It agrees with the reference on "
        + extent.texts()
        + " texts: every kind of text of up to "
        + extent.completeLength()
        + " characters,\nand others of up to "
        + extent.longest()
        + " characters derived from both grammars."
        + trees
        + (extent.repetitionsCutShort() == 0
            ? ""
            : "\nLoops and recursions that cost too much to be taken past any limit: "
                + extent.repetitionsCutShort()
                + ".")
        + "\nThat is evidence, not a proof.";
  }

  /** Students name their own files, and a name must not forge a row or drive the terminal. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "\uFFFD");
  }
}
