package dev.loopless.classroom.grade;

import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.interpret.Budget;
import dev.loopless.classroom.interpret.Language;
import dev.loopless.classroom.texts.Corpus;
import dev.loopless.classroom.texts.Shrinker;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Grades submissions to one exercise. Whatever a submission holds, the result is a grade. */
public final class Grader {
  /** What each grammar may spend on the comparison: a few seconds' work. */
  private static final long COMPARING_STEPS = 100_000_000;

  /** What each grammar may spend on shortening the texts that show one fault. */
  private static final long SHRINKING_STEPS = 40_000_000;

  /** Cutting one text down can end in a dead end, so several are tried. */
  private static final int WITNESSES = 8;

  /** A right grammar may be slow on the longest texts; it must get through this share of all. */
  private static final double SHARE_NEEDED = 0.9;

  private final Exercise exercise;
  private final Language reference;

  /**
   * Prepares to grade.
   *
   * @throws DiagnosticException if the exercise itself is at fault
   */
  public Grader(Exercise exercise) {
    this.exercise = exercise;
    reference = Language.load(exercise.reference());
    for (String rule : exercise.groups()) {
      if (!reference.rules().contains(rule)) {
        throw new DiagnosticException(
            Spelling.suggest(
                Diagnostic.error(
                    null,
                    "the setting groups names "
                        + rule
                        + ", which is not a parser rule of "
                        + exercise.reference().name()),
                rule,
                reference.rules()));
      }
    }
  }

  /** A file that cannot be read gets a failing grade too, so that it does not stop a batch. */
  public Grade grade(Path path) {
    return grade(path.toString(), () -> Language.source(path));
  }

  public Grade grade(SourceFile file) {
    return grade(file.name(), () -> file);
  }

  private Grade grade(String name, Supplier<SourceFile> source) {
    try {
      return compare(name, Language.load(source.get()));
    } catch (DiagnosticException e) {
      return Grade.refused(name, e.diagnostics());
    } catch (Budget.Exhausted | OutOfMemoryError | StackOverflowError e) {
      return new Grade(name, List.of(), List.of(Comparison.tooCostly(null)), null);
    }
  }

  private Grade compare(String name, Language student) {
    allow(student, COMPARING_STEPS);
    Corpus corpus =
        Corpus.of(
            reference,
            student,
            exercise.task().examples().stream().map(example -> example.line().text()).toList());
    Comparison comparison = new Comparison(exercise, reference, student);
    Map<Fault, List<String>> witnesses = new EnumMap<>(Fault.class);
    int compared = collect(corpus.texts(), comparison, witnesses);

    List<Finding> findings = new ArrayList<>();
    witnesses.forEach(
        (fault, texts) -> {
          allow(student, SHRINKING_STEPS);
          String shortest =
              Shrinker.shortest(texts, corpus.alphabet(), text -> comparison.shows(fault, text));
          allow(student, COMPARING_STEPS);
          findings.add(comparison.explain(fault, shortest));
        });
    int longest = compared == 0 ? 0 : corpus.texts().get(compared - 1).length();
    boolean cutShort = compared < corpus.texts().size();
    if (findings.isEmpty() && compared < SHARE_NEEDED * corpus.texts().size()) {
      findings.add(Comparison.tooCostly(corpus.texts().get(compared)));
    }
    int complete =
        cutShort
            ? Math.max(0, Math.min(corpus.completeLength(), longest - 1))
            : corpus.completeLength();
    return new Grade(
        name,
        student.warnings(),
        findings,
        new Grade.Extent(student.startRule(), compared, complete, longest));
  }

  /** Notes the first texts that show each fault, and returns how many texts the budget covered. */
  private static int collect(
      List<String> texts, Comparison comparison, Map<Fault, List<String>> witnesses) {
    Set<Fault> wanted = comparison.possibleFaults();
    for (int index = 0; index < texts.size(); index++) {
      try {
        for (Fault fault : comparison.faults(texts.get(index), wanted)) {
          List<String> shown = witnesses.computeIfAbsent(fault, unused -> new ArrayList<>());
          shown.add(texts.get(index));
          if (shown.size() == WITNESSES) {
            wanted.remove(fault);
          }
        }
      } catch (Budget.Exhausted e) {
        return index;
      }
    }
    return texts.size();
  }

  private void allow(Language student, long steps) {
    reference.allow(steps);
    student.allow(steps);
  }
}
