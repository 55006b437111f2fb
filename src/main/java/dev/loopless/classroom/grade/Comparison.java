package dev.loopless.classroom.grade;

import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.draw.TextDrawing;
import dev.loopless.classroom.interpret.Language;
import dev.loopless.classroom.interpret.Reading;
import dev.loopless.classroom.interpret.SecondTree;
import dev.loopless.classroom.interpret.Tree;
import java.util.EnumSet;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides which faults of a student's grammar one text shows, and puts them into words. */
final class Comparison {
  private final Exercise exercise;
  private final Language reference;
  private final Language student;
  private final Phrases phrases;

  Comparison(Exercise exercise, Language reference, Language student) {
    this.exercise = exercise;
    this.reference = reference;
    this.student = student;
    phrases = new Phrases(reference, exercise.groups());
  }

  Set<Fault> possibleFaults() {
    Set<Fault> faults = EnumSet.of(Fault.WRONGLY_ACCEPTS, Fault.WRONGLY_REJECTS, Fault.NEVER_ENDS);
    if (exercise.unambiguous()) {
      faults.add(Fault.AMBIGUOUS);
    }
    if (!exercise.groups().isEmpty()) {
      faults.add(Fault.WRONG_GROUPING);
    }
    return faults;
  }

  /**
   * Those of the wanted faults that the text shows. A parser that stops early reports success, so
   * it accepts a bad text; yet it has not parsed a good one.
   */
  Set<Fault> faults(String text, Set<Fault> wanted) {
    Set<Fault> faults = EnumSet.noneOf(Fault.class);
    Reading reading = student.read(text);
    if (reading instanceof Reading.Endless) {
      faults.add(Fault.NEVER_ENDS);
    } else if (!(reference.read(text) instanceof Reading.Accepted expected)) {
      if (!(reading instanceof Reading.Rejected)) {
        faults.add(Fault.WRONGLY_ACCEPTS);
      }
    } else if (!(reading instanceof Reading.Accepted actual)) {
      faults.add(Fault.WRONGLY_REJECTS);
    } else {
      if (wanted.contains(Fault.AMBIGUOUS)
          && actual.contested()
          && student.secondTree(text, student.startRule()).isPresent()) {
        faults.add(Fault.AMBIGUOUS);
      }
      if (wanted.contains(Fault.WRONG_GROUPING)
          && new Grouping(text, expected.tree(), actual.tree(), phrases).differs()) {
        faults.add(Fault.WRONG_GROUPING);
      }
    }
    faults.retainAll(wanted);
    return faults;
  }

  boolean shows(Fault fault, String text) {
    return !faults(text, Set.of(fault)).isEmpty();
  }

  Finding explain(Fault fault, String text) {
    return switch (fault) {
      case WRONGLY_ACCEPTS ->
          new Finding(fault, text, "wrongly accepts " + quote(text), whatHappened(text));
      case WRONGLY_REJECTS ->
          new Finding(fault, text, "wrongly rejects " + quote(text), whatHappened(text));
      case NEVER_ENDS ->
          new Finding(fault, text, "never finishes reading " + quote(text), whatHappened(text));
      case AMBIGUOUS ->
          new Finding(fault, text, "has two trees for " + quote(text), bothTrees(text));
      case WRONG_GROUPING ->
          new Finding(
              fault,
              text,
              "wrongly groups " + quote(text),
              new Grouping(text, tree(reference, text), tree(student, text), phrases).describe());
      case GRAMMAR_ERROR, TOO_COSTLY ->
          throw new IllegalArgumentException("no text shows " + fault);
    };
  }

  static Finding tooCostly(@Nullable String text) {
    return new Finding(
        Fault.TOO_COSTLY,
        text,
        "takes too much time or memory"
            + (text == null ? "" : ", by the time it reads " + quote(text)),
        "Look for a rule that can repeat without reading anything, and for alternatives that start alike.\n");
  }

  private String bothTrees(String text) {
    SecondTree second = student.secondTree(text, student.startRule()).orElseThrow();
    return TextDrawing.of(tree(student, text))
        + "and\n"
        + TextDrawing.of(second.tree())
        + second.remark().map(remark -> StringUtils.capitalize(remark) + ".\n").orElse("");
  }

  private String whatHappened(String text) {
    Reading reading = student.read(text);
    if (reading instanceof Reading.Accepted accepted) {
      return TextDrawing.of(accepted.tree());
    }
    if (reading instanceof Reading.StoppedEarly early) {
      return "The start rule, "
          + student.startRule()
          + ", stops before "
          + quote(from(early.offset(), text))
          + " and ignores it. End that rule with EOF.\n";
    }
    return reading instanceof Reading.Rejected rejected
        ? at(rejected.offset(), text, rejected.reason())
        : at(((Reading.Endless) reading).offset(), text, Reading.Endless.REASON);
  }

  private static String at(int offset, String text, String reason) {
    String rest = from(offset, text);
    return (rest.isEmpty() ? "At the end" : "At character " + (offset + 1) + ", " + quote(rest))
        + ": "
        + reason
        + ".\n";
  }

  private static Tree.Node tree(Language language, String text) {
    return ((Reading.Accepted) language.read(text)).tree();
  }

  private static String from(int offset, String text) {
    return text.substring(text.offsetByCodePoints(0, offset));
  }

  private static String quote(String text) {
    return text.isEmpty() ? "the empty text" : Tree.quote(text);
  }
}
