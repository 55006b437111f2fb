package dev.loopless.classroom.grade;

import dev.loopless.classroom.Handout;
import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.texts.Repetitions;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tries a grammar on a handout's texts. No other text has a label, so none is cut down. */
final class HandoutExaminer implements Examiner {
  private final Handout handout;
  private final Map<String, Handout.Label> labels = new LinkedHashMap<>();

  HandoutExaminer(Handout handout) {
    this.handout = handout;
    handout.labels().forEach(label -> labels.put(label.text(), label));
  }

  @Override
  public Result examine(InterpretedGrammar student) {
    Comparison comparison = new Comparison(handout, this::lookUp, student);
    List<String> texts = List.copyOf(labels.keySet());
    Map<Fault, List<String>> witnesses = new EnumMap<>(Fault.class);
    student.allow(STEPS);
    int compared = comparison.collect(texts, 1, witnesses);
    CapSearch caps = new CapSearch(new Comparison(handout, HandoutExaminer::repeated, student));
    if (witnesses.isEmpty()) {
      student.allow(STEPS);
      Repetitions repetitions =
          new Repetitions(handout.repetitions(), List.of(), Repetitions.timesToPassCaps(student));
      caps.search(repetitions, student, Fault.WRONGLY_REJECTS, witnesses);
    }
    student.allow(STEPS);
    List<Finding> findings = new ArrayList<>();
    witnesses.forEach(
        (fault, shown) ->
            findings.add(comparison.explain(fault, shown.get(0)).followedBy(caps.remark(fault))));
    boolean finished = compared >= SHARE_NEEDED * texts.size();
    if (findings.isEmpty() && !finished) {
      findings.add(Comparison.tooCostly(texts.get(compared)));
    }
    int longest = compared == 0 ? 0 : texts.get(compared - 1).length();
    return new Result(
        findings,
        new Grade.Extent(
            student.startRule(),
            compared + caps.texts(),
            0,
            Math.max(longest, caps.longest()),
            caps.cutShort()),
        finished);
  }

  /** Every text of a repetition is right, and the search for caps asks for no groups. */
  private static Optional<AnswerKey.Valid> repeated(String text) {
    return Optional.of(
        () -> Groups.of(new Handout.Label(text, true, List.of(), List.of(), List.of())));
  }

  private Optional<AnswerKey.Valid> lookUp(String text) {
    return Optional.ofNullable(labels.get(text))
        .filter(Handout.Label::accepted)
        .map(label -> () -> Groups.of(label));
  }
}
