package dev.loopless.classroom.grade;

import dev.loopless.classroom.Criterion;
import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.Handout;
import dev.loopless.classroom.interpret.Budget;
import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.interpret.Reading;
import dev.loopless.source.DiagnosticException;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns findings into points. A grammar that accepts nothing is unambiguous and accepts nothing
 * wrongly, and one that accepts everything rejects nothing wrongly. So a criterion is worth only as
 * much of its weight as the grammar has come of the way from the starter to the right language.
 */
final class Scorer {
  private final Exercise exercise;
  private final ReferenceGrammar reference;

  /** Found for the first grammar that needs it. */
  private @Nullable Yardstick yardstick;

  /** The same texts for every submission, and how well the starter tells them apart. */
  private record Yardstick(List<Handout.Label> labels, double starter) {}

  Scorer(Exercise exercise, ReferenceGrammar reference) {
    this.exercise = exercise;
    this.reference = reference;
  }

  /** For a submission that could not be run. */
  Score nothing() {
    return exercise.weights().isEmpty()
        ? Score.allOrNothing(false)
        : Score.weighted(exercise.weights(), criterion -> false, BigDecimal.ZERO);
  }

  Score score(InterpretedGrammar student, Examiner.Result result) {
    List<Finding> findings = result.findings();
    if (exercise.weights().isEmpty()) {
      return Score.allOrNothing(findings.isEmpty());
    }
    Set<Criterion> missed = EnumSet.noneOf(Criterion.class);
    findings.forEach(finding -> missed.addAll(finding.fault().costs()));
    student.allow(Examiner.STEPS);
    if (!exercise.task().examples().stream()
        .allMatch(example -> accepts(student, example.line().text()) == example.accepted())) {
      missed.add(Criterion.EXAMPLES);
    }
    boolean rightLanguage =
        result.finished()
            && !missed.contains(Criterion.ACCEPTS)
            && !missed.contains(Criterion.REJECTS);
    return Score.weighted(
        exercise.weights(),
        criterion -> !missed.contains(criterion),
        rightLanguage ? BigDecimal.ONE : progress(student));
  }

  /** In tenths, so that a slip that few texts show costs its own criterion and nothing more. */
  private BigDecimal progress(InterpretedGrammar student) {
    if (yardstick == null) {
      List<Handout.Label> labels = reference.labels(false);
      yardstick = new Yardstick(labels, ofStarter(labels));
    }
    // A starter with the right language leaves no way to go, so the way from nothing counts.
    double from = yardstick.starter() < 1 ? yardstick.starter() : 0;
    double share = (discernment(student, yardstick.labels()) - from) / (1 - from);
    return BigDecimal.valueOf(Math.round(10 * Math.max(0, share)), 1);
  }

  private double ofStarter(List<Handout.Label> labels) {
    try {
      return discernment(InterpretedGrammar.load(exercise.starter()), labels);
    } catch (DiagnosticException brokenOnPurpose) {
      return 0;
    }
  }

  /** The share of the right texts that a grammar accepts, less its share of the wrong ones. */
  private static double discernment(InterpretedGrammar language, List<Handout.Label> labels) {
    language.allow(Examiner.STEPS);
    Map<Boolean, Double> shares =
        labels.stream()
            .collect(
                Collectors.partitioningBy(
                    Handout.Label::accepted,
                    Collectors.averagingInt(label -> accepts(language, label.text()) ? 1 : 0)));
    return Math.max(0, shares.getOrDefault(true, 0.0) - shares.getOrDefault(false, 0.0));
  }

  private static boolean accepts(InterpretedGrammar language, String text) {
    try {
      return language.read(text) instanceof Reading.Accepted;
    } catch (Budget.Exhausted e) {
      return false;
    }
  }
}
