package dev.loopless.classroom.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopless.classroom.Assignment;
import dev.loopless.classroom.Submission;
import dev.loopless.classroom.Submissions;
import dev.loopless.classroom.Task;
import dev.loopless.classroom.draw.SvgDrawing;
import dev.loopless.classroom.draw.TreeView;
import dev.loopless.classroom.grade.Grade;
import dev.loopless.classroom.grade.Grader;
import dev.loopless.classroom.interpret.Budget;
import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.interpret.NamedToken;
import dev.loopless.classroom.report.TextReport;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.DiagnosticPrinter;
import dev.loopless.source.OutputFiles;
import dev.loopless.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jspecify.annotations.Nullable;

/**
 * What the page can ask about one assignment and one grammar file. No request names a file. The
 * records are sent as JSON, and {@code play.js} reads their fields.
 */
public final class Workbench {
  /**
   * What the page starts with.
   *
   * @param task as HTML
   * @param saved the file's text, or null if there is no such file yet
   */
  record Opening(
      String title,
      String task,
      List<String> hints,
      String file,
      String grammar,
      @Nullable String saved,
      String text) {}

  /**
   * What the page holds when it asks.
   *
   * @param saved what it last knew the file to hold
   */
  record Draft(String grammar, String text, @Nullable String saved) {}

  /**
   * What a grammar makes of a text.
   *
   * @param runs whether the grammar has no errors
   * @param trees as SVG
   */
  record Analysis(
      boolean runs,
      String grammarMessages,
      List<Railroad.Diagram> diagrams,
      List<NamedToken> tokens,
      List<String> trees,
      String textMessages) {}

  /**
   * The result of a check.
   *
   * @param texts those that show a fault
   */
  record Verdict(boolean passed, String feedback, List<String> texts) {}

  private record Loaded(String grammar, InterpretedGrammar language) {}

  private final Assignment assignment;
  private final Path file;
  private final Submission.Reach reach;

  /** Also the lock of checks, which take seconds and so must not hold up typing. */
  private final Grader grader;

  private @Nullable Loaded loaded;

  /**
   * Prepares to work on a file, which need not exist yet.
   *
   * @throws DiagnosticException if the file cannot be read, or the exercise is at fault
   */
  public Workbench(Assignment assignment, Path file) {
    this.assignment = assignment;
    this.file = file;
    reach = new Submissions(assignment).reachOf(file);
    onDisk();
    grader = new Grader(assignment);
  }

  Opening open() {
    List<Extension> tables = List.of(TablesExtension.create());
    String task =
        HtmlRenderer.builder()
            .extensions(tables)
            .escapeHtml(true)
            .sanitizeUrls(true)
            .build()
            .render(
                Parser.builder().extensions(tables).build().parse(assignment.task().file().text()));
    String saved = onDisk();
    return new Opening(
        assignment.task().title(),
        task,
        assignment.hints(),
        file.toString(),
        saved == null ? assignment.handedOut().text() : saved,
        saved,
        assignment.task().examples().stream()
            .filter(Task.Example::accepted)
            .map(example -> example.line().text())
            .findFirst()
            .orElse(""));
  }

  synchronized Analysis analyse(Draft draft) {
    List<Railroad.Diagram> diagrams = List.of();
    InterpretedGrammar language;
    try {
      SourceFile grammar = source(draft);
      diagrams = Railroad.diagrams(grammar);
      if (loaded == null || !loaded.grammar().equals(draft.grammar())) {
        loaded = new Loaded(draft.grammar(), InterpretedGrammar.load(grammar, reach::read));
      }
      language = loaded.language();
    } catch (DiagnosticException e) {
      return new Analysis(false, print(e.diagnostics()), diagrams, List.of(), List.of(), "");
    }
    String warnings = print(language.warnings());
    try {
      TreeView view = TreeView.of(language, null, draft.text());
      return new Analysis(
          true,
          warnings,
          diagrams,
          tokens(language, draft.text()),
          view.trees().stream().map(SvgDrawing::of).toList(),
          print(view.diagnostics()));
    } catch (DiagnosticException e) {
      return new Analysis(true, warnings, diagrams, List.of(), List.of(), print(e.diagnostics()));
    }
  }

  private static List<NamedToken> tokens(InterpretedGrammar language, String text) {
    try {
      return language.tokens(text);
    } catch (Budget.Exhausted reportedWithTheTree) {
      return List.of();
    }
  }

  Verdict check(Draft draft) {
    Grade grade;
    synchronized (grader) {
      grade = grader.grade(source(draft), reach);
    }
    return new Verdict(
        grade.passed(),
        TextReport.feedback(assignment, grade, 0),
        grade.findings().stream()
            .flatMap(finding -> Stream.ofNullable(finding.text()))
            .distinct()
            .toList());
  }

  /** Refuses to write over what another editor or another tab has saved in the meantime. */
  synchronized Draft save(Draft draft) {
    String text = source(draft).text();
    String current = onDisk();
    if (current != null && !current.equals(draft.saved()) && !current.equals(text)) {
      throw new DiagnosticException(
          null,
          file
              + " was changed elsewhere, so it was not saved. Copy your work, and reload the page");
    }
    OutputFiles.write(Map.of(file, text));
    return new Draft(text, draft.text(), text);
  }

  private @Nullable String onDisk() {
    return Files.exists(file) ? InterpretedGrammar.source(file).text() : null;
  }

  private SourceFile source(Draft draft) {
    if (draft.grammar().getBytes(UTF_8).length > InterpretedGrammar.MOST_BYTES) {
      throw new DiagnosticException(
          null, "the grammar is larger than " + InterpretedGrammar.MOST_BYTES + " bytes");
    }
    return new SourceFile(file.toString(), draft.grammar());
  }

  private static String print(List<Diagnostic> diagnostics) {
    return DiagnosticPrinter.PLAIN.print(diagnostics);
  }
}
