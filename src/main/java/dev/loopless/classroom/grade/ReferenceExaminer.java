package dev.loopless.classroom.grade;

import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.texts.Corpus;
import dev.loopless.classroom.texts.Shrinker;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compares a grammar with the reference, on texts that are derived from both. */
final class ReferenceExaminer implements Examiner {
  /** What each grammar may spend on shortening the texts that show one fault. */
  private static final long SHRINKING_STEPS = 40_000_000;

  /** Cutting one text down can end in a dead end, so several are tried. */
  private static final int WITNESSES = 8;

  private final Exercise exercise;
  private final ReferenceGrammar reference;

  ReferenceExaminer(Exercise exercise, ReferenceGrammar reference) {
    this.exercise = exercise;
    this.reference = reference;
  }

  @Override
  public Result examine(InterpretedGrammar student) {
    allow(student, STEPS);
    Corpus corpus = Corpus.of(reference.language(), student, reference.examples());
    List<String> texts = corpus.texts();
    Comparison comparison = new Comparison(exercise, reference, student);
    Map<Fault, List<String>> witnesses = new EnumMap<>(Fault.class);
    int compared = comparison.collect(texts, WITNESSES, witnesses);
    boolean finished = compared >= SHARE_NEEDED * texts.size();
    // A cap makes a grammar slow, and is the better thing to tell its author.
    boolean worthwhile = finished || (witnesses.isEmpty() && compared > texts.size() / 4);

    // Only the reference's loops can pass a cap of the student's, and the other way round.
    CapSearch caps = new CapSearch(comparison);
    if (worthwhile && !witnesses.containsKey(Fault.WRONGLY_REJECTS)) {
      allow(student, STEPS);
      caps.search(corpus.repetitions().get(0), student, Fault.WRONGLY_REJECTS, witnesses);
    }
    if (worthwhile && !witnesses.containsKey(Fault.WRONGLY_ACCEPTS)) {
      allow(student, STEPS);
      caps.search(
          corpus.repetitions().get(1), reference.language(), Fault.WRONGLY_ACCEPTS, witnesses);
    }

    List<Finding> findings = new ArrayList<>();
    witnesses.forEach(
        (fault, shown) -> {
          allow(student, SHRINKING_STEPS);
          String shortest =
              Shrinker.shortest(shown, corpus.alphabet(), text -> comparison.shows(fault, text));
          allow(student, STEPS);
          findings.add(comparison.explain(fault, shortest).followedBy(caps.remark(fault)));
        });
    if (findings.isEmpty()) {
      caps.unsettled()
          .or(
              () ->
                  finished
                      ? Optional.empty()
                      : Optional.of(Comparison.tooCostly(texts.get(compared))))
          .ifPresent(findings::add);
    }
    int longest = compared == 0 ? 0 : texts.get(compared - 1).length();
    int complete =
        compared < texts.size()
            ? Math.max(0, Math.min(corpus.completeLength(), longest - 1))
            : corpus.completeLength();
    return new Result(
        findings,
        new Grade.Extent(
            student.startRule(),
            compared + caps.texts(),
            complete,
            Math.max(longest, caps.longest()),
            caps.cutShort()),
        finished);
  }

  private void allow(InterpretedGrammar student, long steps) {
    reference.language().allow(steps);
    student.allow(steps);
  }
}
