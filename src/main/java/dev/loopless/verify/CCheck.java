package dev.loopless.verify;

import dev.loopless.scalar.Semantics;
import dev.loopless.source.Diagnostic;
import dev.loopless.verify.Trials.Trial;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Holds a kernel's compiled C to the interpreter's bits, however it is called. */
final class CCheck {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private final Harness harness;
  private final Routine routine;
  private final List<Sample> samples;

  /** The harness must be {@linkplain LibmTrace#recording recording}. */
  CCheck(Harness harness, Routine routine, List<Sample> samples) {
    this.harness = harness;
    this.routine = routine;
    this.samples = samples;
  }

  Verdict verdict(Function<Sample, Expected.Slack> slack) {
    List<Trial> trials = new Trials(routine, samples).all();
    Harness.Run run;
    try {
      run = run(trials);
    } catch (NativeFailure failure) {
      return firstCrash(trials, failure);
    }
    Semantics libm = new LibmTrace(run.printed());
    List<Optional<Expected>> expected =
        samples.stream().map(sample -> Expected.of(routine, sample, libm)).toList();
    int compared = 0;
    int failing = 0;
    for (int i = 0; i < trials.size(); i++) {
      Trial trial = trials.get(i);
      List<long[]> found = run.results().get(i);
      Optional<Expected> wanted = expected.get(trial.sample());
      Expected.Slack allowed = slack.apply(samples.get(trial.sample()));
      Optional<String> difference =
          wanted.flatMap(right -> right.difference(trial.call(), found, allowed));
      if (difference.isPresent()) {
        return failed(trial, "differs from the interpreter", difference.get());
      }
      compared += wanted.isPresent() ? 1 : 0;
      failing += wanted.filter(right -> right.fails(found)).isPresent() ? 1 : 0;
    }
    if (compared == 0) {
      return Verdict.unchecked("no call has a defined result");
    }
    if (failing == compared) {
      return Verdict.unchecked("every call fails; call the kernel in the file where it succeeds");
    }
    int rest = trials.size() - compared;
    return Verdict.passed(
        compared
            + " calls give the interpreter's bits"
            + (failing == 0 ? "" : "; " + failing + " of them fail and touch no output")
            + (rest == 0 ? "" : "; " + rest + " have no defined result"));
  }

  private Harness.Run run(List<Trial> trials) {
    return harness.runPrinting(trials.stream().map(Trial::call).toList(), LIMIT);
  }

  /** Calls are independent of each other, so halving finds the first that crashes. */
  private Verdict firstCrash(List<Trial> trials, NativeFailure ofAll) {
    List<Trial> suspects = trials;
    NativeFailure failure = ofAll;
    while (suspects.size() > 1) {
      List<Trial> half = suspects.subList(0, suspects.size() / 2);
      try {
        run(half);
        suspects = suspects.subList(half.size(), suspects.size());
      } catch (NativeFailure ofHalf) {
        suspects = half;
        failure = ofHalf;
      }
    }
    return failed(suspects.get(0), "fails", String.valueOf(failure.getMessage()));
  }

  private Verdict failed(Trial trial, String what, String detail) {
    String message = "the C of " + routine.name() + " " + what + trial.manner();
    return Verdict.failed(
        Diagnostic.error(routine.span(), message).withNote(null, detail),
        routine,
        samples.get(trial.sample()));
  }
}
