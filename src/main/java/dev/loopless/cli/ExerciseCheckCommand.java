package dev.loopless.cli;

import dev.loopless.classroom.Assignment;
import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.Exercises;
import dev.loopless.classroom.Handout;
import dev.loopless.classroom.Submission;
import dev.loopless.classroom.Submissions;
import dev.loopless.classroom.grade.Grade;
import dev.loopless.classroom.grade.Grader;
import dev.loopless.classroom.report.CsvReport;
import dev.loopless.classroom.report.GradescopeReport;
import dev.loopless.classroom.report.JUnitReport;
import dev.loopless.classroom.report.JsonReport;
import dev.loopless.classroom.report.TextReport;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.source.DiagnosticException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Grade a grammar, or a folder of them. Exits 1 if any fails.")
final class ExerciseCheckCommand implements Subcommand {
  enum Format {
    TEXT,
    JSON,
    JUNIT,
    CSV,
    GRADESCOPE
  }

  @Parameters(index = "0", paramLabel = "NAME", description = ExerciseCommand.NAME_OR_HANDOUT)
  String name;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FILE.g4|DIR",
      description = "One grammar for feedback, or several or a folder of them for a table.")
  List<Path> paths;

  @Option(
      names = "--hint",
      paramLabel = "N",
      arity = "0..1",
      preprocessor = FirstUnlessNumbered.class,
      description = "After a failure, give the first hint, or the Nth.")
  int hint;

  @Option(
      names = "--report",
      paramLabel = "text|json|junit|csv|gradescope",
      description = "The form of the result (default: text).")
  Format format = Format.TEXT;

  @Override
  public Outcome run(Console console) {
    if (hint < 0) {
      throw new DiagnosticException(null, "hints count from 1");
    }
    Assignment assignment = Exercises.findAssignment(name);
    if (assignment instanceof Handout && (format == Format.CSV || format == Format.GRADESCOPE)) {
      throw new DiagnosticException(
          null, name + " is a handout, and points need the exercise's own folder");
    }
    Grader grader = new Grader(assignment);
    List<Grade> grades = submissions(assignment).stream().map(grader::grade).toList();
    console.out().print(report(assignment, grades));
    return grades.stream().allMatch(Grade::passed) ? Outcome.SUCCESS : Outcome.FAILED;
  }

  private List<Submission> submissions(Assignment assignment) {
    Submissions submissions = new Submissions(assignment);
    if (format != Format.GRADESCOPE) {
      return submissions.ofClass(paths);
    }
    if (paths.size() > 1) {
      throw new DiagnosticException(
          null, "Gradescope grades one student at a time: name one file, or that student's folder");
    }
    return List.of(submissions.ofOneStudent(paths.get(0), assignment.handedOut().name()));
  }

  private String report(Assignment assignment, List<Grade> grades) {
    return switch (format) {
      case TEXT ->
          paths.size() > 1 || Files.isDirectory(paths.get(0))
              ? TextReport.table(assignment, grades)
              : TextReport.feedback(assignment, grades.get(0), hint);
      case JSON -> JsonReport.of(assignment, grades, hint);
      case JUNIT -> JUnitReport.of(assignment, grades, hint);
      case CSV -> CsvReport.of((Exercise) assignment, grades);
      case GRADESCOPE -> GradescopeReport.of((Exercise) assignment, grades.get(0), hint);
    };
  }

  /** In {@code --hint lists Lists.g4}, the word after the option is not its value. */
  static final class FirstUnlessNumbered implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> info) {
      if (rest.isEmpty() || !rest.peek().matches("-?[0-9]+")) {
        rest.push("1");
      }
      return false;
    }
  }
}
