package dev.loopless.classroom.suite;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.FileErrors;
import dev.loopless.source.Printable;
import dev.loopless.source.SourceFile;
import dev.loopless.verify.ScratchFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Runs folders of tests against a candidate.
 *
 * @param limit for each run of a candidate's process, and of the C that it prints
 */
public record SuiteGrader(Candidate candidate, Duration limit) {
  private static final Pattern EXPECT = Pattern.compile("#[ \\t]*expect:[ \\t]*(\\w*)");
  private static final Pattern SIMPLIFY =
      Pattern.compile("#[ \\t]*simplify:(?:[ \\t]*max_ops=(\\d{1,9})\\b)?");
  private static final Pattern RENDER = Pattern.compile("#[ \\t]*render\\b");

  /** A failure's reason may quote a candidate, which may print anything. */
  private static final int MOST_LINES = 12;

  private static final int MOST_COLUMNS = 200;

  /** Prints each failure with its reason, and then the totals. */
  public Outcome grade(List<Path> folders, Console console) {
    List<Path> tests =
        folders.stream().flatMap(folder -> testsIn(folder).stream()).distinct().toList();
    int failed = 0;
    for (Path test : tests) {
      try (ScratchFolder workspace = new ScratchFolder()) {
        grade(new Attempt(candidate, test, SourceFile.read(test), workspace, limit));
      } catch (TestFailure failure) {
        failed++;
        console.println("FAIL " + test + ": " + excerpt(String.valueOf(failure.getMessage())));
        console.out().flush();
      }
    }
    console.println(tests.size() - failed + " passed, " + failed + " failed");
    return failed == 0 ? Outcome.SUCCESS : Outcome.FAILED;
  }

  private static void grade(Attempt attempt) {
    String text = attempt.file().text();
    Matcher expect = EXPECT.matcher(text);
    Matcher simplify = SIMPLIFY.matcher(text);
    if (expect.find()) {
      RunGrading.grade(attempt, expect.group(1));
    } else if (simplify.find()) {
      if (simplify.group(1) == null) {
        throw TestFailure.wrongTest("'# simplify:' takes max_ops=N");
      }
      SimplifyGrading.grade(attempt, Integer.parseInt(simplify.group(1)));
    } else if (RENDER.matcher(text).find()) {
      RenderGrading.grade(attempt);
    } else {
      throw TestFailure.wrongTest(
          "it needs a comment '# expect: …', '# simplify: max_ops=N' or '# render'");
    }
  }

  private static List<Path> testsIn(Path folder) {
    List<Path> tests;
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      tests =
          paths
              .filter(path -> path.toString().toLowerCase(Locale.ROOT).endsWith(".uir"))
              .filter(Files::isRegularFile)
              .sorted()
              .toList();
    } catch (IOException e) {
      throw FileErrors.cannot("read", folder, e);
    } catch (UncheckedIOException e) {
      throw FileErrors.cannot("read", folder, Objects.requireNonNull(e.getCause()));
    }
    if (tests.isEmpty()) {
      throw new DiagnosticException(null, "there is no .uir file in " + folder);
    }
    return tests;
  }

  private static String excerpt(String reason) {
    return String.join(
        "\n    ",
        reason
            .lines()
            .limit(MOST_LINES)
            .map(line -> StringUtils.abbreviate(line, "…", MOST_COLUMNS))
            .map(Printable::of)
            .toList());
  }
}
