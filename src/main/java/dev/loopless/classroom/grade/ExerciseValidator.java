package dev.loopless.classroom.grade;

import dev.loopless.classroom.Criterion;
import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.Task;
import dev.loopless.classroom.interpret.Budget;
import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.interpret.Reading;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks that an exercise can be set: that it is solvable, unsolved, and true to its own task. */
public final class ExerciseValidator {
  private ExerciseValidator() {}

  /** The exercise's errors and its reference's warnings. */
  public static List<Diagnostic> problems(Exercise exercise) {
    Grader grader = new Grader(exercise);
    Grade reference = grader.grade(exercise.reference());
    List<Diagnostic> problems = new ArrayList<>(reference.diagnostics());
    InterpretedGrammar language = InterpretedGrammar.load(exercise.reference());
    if (!language.endsWithEof()) {
      problems.add(
          error(
              exercise.reference(),
              "the start rule, "
                  + language.startRule()
                  + ", must end with EOF, or it ignores trailing text"));
    } else if (!reference.passed()) {
      Finding first = reference.findings().get(0);
      problems.add(
          error(
              exercise.reference(),
              "the reference fails its own exercise: it "
                  + first.summary()
                  + "\n"
                  + first.detail().stripTrailing()));
    } else {
      exercise
          .task()
          .examples()
          .forEach(example -> check(example, language).ifPresent(problems::add));
    }
    if (grader.grade(exercise.starter()).passed()) {
      problems.add(
          error(exercise.starter(), "the starter already passes, so there is nothing to do"));
    }
    if (exercise.task().title().isEmpty()) {
      problems.add(error(exercise.task().file(), "the task is empty"));
    }
    if (exercise.hints().isEmpty()) {
      problems.add(Diagnostic.warning(null, "the exercise has no hints"));
    }
    unweighted(exercise)
        .forEach(
            criterion ->
                problems.add(
                    Diagnostic.warning(
                        null,
                        "[weights] has no "
                            + criterion.key()
                            + ", so a grammar can fail and still get every point")));
    return problems;
  }

  private static Stream<Criterion> unweighted(Exercise exercise) {
    return Stream.of(Criterion.values())
        .filter(criterion -> criterion != Criterion.EXAMPLES && exercise.checks(criterion))
        .filter(
            criterion ->
                !exercise.weights().isEmpty() && !exercise.weights().containsKey(criterion));
  }

  private static Optional<Diagnostic> check(Task.Example example, InterpretedGrammar reference) {
    try {
      if ((reference.read(example.line().text()) instanceof Reading.Accepted)
          == example.accepted()) {
        return Optional.empty();
      }
    } catch (Budget.Exhausted e) {
      return Optional.of(
          Diagnostic.error(example.line(), "the reference takes too long on this example"));
    }
    return Optional.of(
        Diagnostic.error(
            example.line(),
            example.accepted()
                ? "the task says to accept this, but the reference rejects it"
                : "the task says to reject this, but the reference accepts it"));
  }

  private static Diagnostic error(SourceFile file, String message) {
    return Diagnostic.error(null, file.name() + ": " + message);
  }
}
