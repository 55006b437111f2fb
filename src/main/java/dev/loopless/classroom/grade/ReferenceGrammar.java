package dev.loopless.classroom.grade;

import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.Handout;
import dev.loopless.classroom.interpret.Budget;
import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.interpret.Reading;
import dev.loopless.classroom.texts.Samples;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** An exercise's right answer, ready to label texts. */
public final class ReferenceGrammar implements AnswerKey {
  private final Exercise exercise;
  private final InterpretedGrammar language;
  private final Phrases phrases;

  /**
   * Loads the reference.
   *
   * @throws DiagnosticException if the exercise itself is at fault
   */
  public ReferenceGrammar(Exercise exercise) {
    this.exercise = exercise;
    language = InterpretedGrammar.load(exercise.reference());
    for (String rule : exercise.groups()) {
      if (!language.rules().contains(rule)) {
        throw new DiagnosticException(
            Spelling.suggest(
                Diagnostic.error(
                    null,
                    "the setting groups names "
                        + rule
                        + ", which is not a parser rule of "
                        + exercise.reference().name()),
                rule,
                language.rules()));
      }
    }
    phrases = new Phrases(language, exercise.groups());
  }

  /** What students may have of the exercise. */
  public Handout handout() {
    return new Handout(
        exercise.name(),
        exercise.task(),
        exercise.handedOut(),
        exercise.hints(),
        exercise.unambiguous(),
        exercise.grouped(),
        labels(exercise.grouped()),
        withinBudget(() -> Samples.repetitions(language)));
  }

  /** A sample of texts that depends on no submission. */
  List<Handout.Label> labels(boolean withGroups) {
    return withinBudget(
        () ->
            Samples.of(language, examples()).stream()
                .map(text -> label(text, withGroups))
                .toList());
  }

  private <T> T withinBudget(Supplier<T> derivation) {
    language.allow(10 * Examiner.STEPS);
    try {
      return derivation.get();
    } catch (Budget.Exhausted e) {
      throw new DiagnosticException(
          null, exercise.reference().name() + " takes too much time or memory on its own texts");
    }
  }

  private Handout.Label label(String text, boolean withGroups) {
    Optional<Valid> valid = lookUp(text);
    return withGroups && valid.isPresent()
        ? valid.get().groups().label(text)
        : new Handout.Label(text, valid.isPresent(), List.of(), List.of(), List.of());
  }

  @Override
  public Optional<Valid> lookUp(String text) {
    return language.read(text) instanceof Reading.Accepted accepted
        ? Optional.of(() -> Groups.of(text, accepted.tree(), phrases))
        : Optional.empty();
  }

  List<String> examples() {
    return exercise.task().examples().stream().map(example -> example.line().text()).toList();
  }

  InterpretedGrammar language() {
    return language;
  }
}
