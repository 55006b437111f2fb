package dev.loopless.classroom.grade;

import dev.loopless.classroom.Assignment;
import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.Handout;
import dev.loopless.classroom.Submission;
import dev.loopless.classroom.interpret.Budget;
import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Grades submissions to one assignment. Whatever a submission holds, the result is a grade. */
public final class Grader {
  private final Examiner examiner;
  private final @Nullable Scorer scorer;

  /**
   * Prepares to grade.
   *
   * @throws DiagnosticException if the exercise itself is at fault
   */
  public Grader(Assignment assignment) {
    if (assignment instanceof Exercise exercise) {
      ReferenceGrammar reference = new ReferenceGrammar(exercise);
      examiner = new ReferenceExaminer(exercise, reference);
      scorer = new Scorer(exercise, reference);
    } else {
      examiner = new HandoutExaminer((Handout) assignment);
      scorer = null;
    }
  }

  /** A file that cannot be read gets a failing grade too, so that it does not stop a batch. */
  public Grade grade(Submission submission) {
    String file = submission.path().toString();
    if (submission instanceof Submission.Grammar grammar) {
      return grade(
          grammar.student(),
          file,
          () ->
              InterpretedGrammar.load(
                  InterpretedGrammar.source(grammar.path()), grammar.reach()::read));
    }
    String reason = ((Submission.Missing) submission).reason();
    return notRun(
        submission.student(),
        file,
        List.of(Diagnostic.error(null, reason)),
        new Finding(Fault.NO_GRAMMAR, null, reason, ""));
  }

  /** Grades a text that is not on disk, with a rule for the files that it may use. */
  public Grade grade(SourceFile file, Submission.Reach reach) {
    return grade(file.name(), file.name(), () -> InterpretedGrammar.load(file, reach::read));
  }

  /** Grades a teacher's own grammar, which may use any file. */
  public Grade grade(SourceFile file) {
    return grade(file, InterpretedGrammar::source);
  }

  private Grade grade(String student, String file, Supplier<InterpretedGrammar> loader) {
    InterpretedGrammar language;
    Examiner.Result result;
    try {
      language = loader.get();
      result = examiner.examine(language);
    } catch (DiagnosticException e) {
      Diagnostic first = e.diagnostics().get(0);
      String place = first.span() == null ? "" : "line " + first.span().line() + ": ";
      String summary = place + first.message().replaceAll("\\s+", " ");
      return notRun(
          student, file, e.diagnostics(), new Finding(Fault.GRAMMAR_ERROR, null, summary, ""));
    } catch (Budget.Exhausted | OutOfMemoryError | StackOverflowError e) {
      return notRun(student, file, List.of(), Comparison.tooCostly(null));
    }
    return new Grade(
        student,
        file,
        language.warnings(),
        result.findings(),
        result.extent(),
        scorer == null ? null : scorer.score(language, result));
  }

  private Grade notRun(String student, String file, List<Diagnostic> errors, Finding finding) {
    return new Grade(
        student, file, errors, List.of(finding), null, scorer == null ? null : scorer.nothing());
  }
}
