package dev.loopless.classroom.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.grade.Grade;
import dev.loopless.classroom.grade.Score;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** A gradebook, with a row for each submission. */
public final class CsvReport {
  /**
   * What a spreadsheet shows unchanged: a whole number that it can hold, a path, or a word that is
   * no truth value and does not begin a date. Anything else might be a formula, or lose its zeros.
   */
  private static final Pattern SAFE =
      Pattern.compile(
          "(?is)|[1-9][0-9]{0,10}|\\.{0,2}/.*|(?!(true|false)$)"
              + "(?!(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ .,]*[0-9][-/ .,0-9]*$)"
              + "[\\p{L}_].*");

  private CsvReport() {}

  public static String of(Exercise exercise, List<Grade> grades) {
    StringWriter out = new StringWriter();
    // With every cell in quotes, a spreadsheet that also splits at semicolons splits no name.
    try (CsvWriter csv = CsvWriter.builder().quoteStrategy(QuoteStrategies.ALWAYS).build(out)) {
      List<String> heading =
          new ArrayList<>(List.of("student", "file", "result", "score", "max_score"));
      exercise.weights().keySet().forEach(criterion -> heading.add(criterion.key()));
      heading.add("detail");
      csv.writeRecord(heading);
      grades.forEach(grade -> csv.writeRecord(row(grade)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  private static List<String> row(Grade grade) {
    Score score = Objects.requireNonNull(grade.score());
    List<String> row =
        new ArrayList<>(
            List.of(
                text(grade.student()),
                text(grade.file()),
                grade.passed() ? "passed" : "failed",
                score.points().toPlainString(),
                score.most().toPlainString()));
    score.parts().forEach(part -> row.add(part.points().toPlainString()));
    row.add(text(TextReport.summary(grade)));
    return row;
  }

  /** An apostrophe in front keeps a cell text. */
  private static String text(String written) {
    String cell = TextReport.printable(written);
    return SAFE.matcher(cell).matches() ? cell : "'" + cell;
  }
}
