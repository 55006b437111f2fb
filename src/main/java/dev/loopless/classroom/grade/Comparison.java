package dev.loopless.classroom.grade;

import dev.loopless.classroom.Assignment;
import dev.loopless.classroom.draw.BracketedLine;
import dev.loopless.classroom.draw.TextDrawing;
import dev.loopless.classroom.interpret.Budget;
import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.interpret.NamedToken;
import dev.loopless.classroom.interpret.ParsedTree;
import dev.loopless.classroom.interpret.Reading;
import dev.loopless.classroom.interpret.Rejection;
import dev.loopless.classroom.interpret.SecondTree;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides which faults of a student's grammar one text shows, and puts them into words. */
final class Comparison {
  /** A longer text is quoted by its two ends. */
  private static final int LONGEST_QUOTED = 160;

  /** A taller tree is shown as one line. */
  private static final int TALLEST_TREE = 12;

  private final Assignment assignment;
  private final AnswerKey key;
  private final InterpretedGrammar student;

  Comparison(Assignment assignment, AnswerKey key, InterpretedGrammar student) {
    this.assignment = assignment;
    this.key = key;
    this.student = student;
  }

  /** Notes the first texts that show each fault, and returns how many texts the budget covered. */
  int collect(List<String> texts, int most, Map<Fault, List<String>> witnesses) {
    Set<Fault> wanted = possibleFaults();
    for (int index = 0; index < texts.size(); index++) {
      try {
        for (Fault fault : faults(texts.get(index), wanted)) {
          List<String> shown = witnesses.computeIfAbsent(fault, unused -> new ArrayList<>());
          shown.add(texts.get(index));
          if (shown.size() == most) {
            wanted.remove(fault);
          }
        }
      } catch (Budget.Exhausted e) {
        return index;
      }
    }
    return texts.size();
  }

  private Set<Fault> possibleFaults() {
    Set<Fault> faults = EnumSet.of(Fault.WRONGLY_ACCEPTS, Fault.WRONGLY_REJECTS, Fault.NEVER_ENDS);
    if (assignment.unambiguous()) {
      faults.add(Fault.AMBIGUOUS);
    }
    if (assignment.grouped()) {
      faults.add(Fault.WRONG_GROUPING);
    }
    return faults;
  }

  /**
   * Those of the wanted faults that the text shows. A parser that stops early reports success, so
   * it accepts a bad text; yet it has not parsed a good one.
   */
  private Set<Fault> faults(String text, Set<Fault> wanted) {
    Set<Fault> faults = EnumSet.noneOf(Fault.class);
    Reading reading = student.read(text);
    Optional<AnswerKey.Valid> valid = key.lookUp(text);
    if (reading instanceof Reading.Endless) {
      faults.add(Fault.NEVER_ENDS);
    } else if (valid.isEmpty()) {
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
          && new GroupingComparison(valid.get().groups(), actual.tree()).differs()) {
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
              new GroupingComparison(key.lookUp(text).orElseThrow().groups(), tree(text))
                  .describe());
      case NO_GRAMMAR, GRAMMAR_ERROR, TOO_COSTLY ->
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
    ParsedTree.Node first = tree(text);
    return "one:     "
        + BracketedLine.besides(first, second.tree())
        + "\nanother: "
        + BracketedLine.besides(second.tree(), first)
        + "\n"
        + second.remark().map(Comparison::sentence).orElse("");
  }

  private String whatHappened(String text) {
    Reading reading = student.read(text);
    if (reading instanceof Reading.Accepted accepted) {
      List<NamedToken> tokens = student.tokens(text);
      String outline = tokens.size() > TALLEST_TREE ? "" : TextDrawing.of(accepted.tree());
      return (tokens.isEmpty() ? "" : "tokens: " + shortened(StringUtils.join(tokens, "  ")) + "\n")
          + (!outline.isEmpty() && outline.lines().count() <= TALLEST_TREE
              ? outline
              : "tree:   " + shortened(BracketedLine.of(accepted.tree())) + "\n");
    }
    if (reading instanceof Reading.StoppedEarly early) {
      return "The start rule, "
          + student.startRule()
          + ", stops before "
          + quote(from(early.offset(), text))
          + " and ignores it. End that rule with EOF.\n";
    }
    if (reading instanceof Reading.Rejected rejected) {
      Rejection rejection = student.rejection(text, student.startRule());
      return "tokens: "
          + shortened(rejection.tokenLine())
          + "\n"
          + at(rejected.offset(), text, rejected.reason())
          + rejection.remarks().stream().map(Comparison::sentence).collect(Collectors.joining());
    }
    return at(((Reading.Endless) reading).offset(), text, Reading.Endless.REASON);
  }

  private static String sentence(String remark) {
    return StringUtils.capitalize(remark) + ".\n";
  }

  private static String at(int offset, String text, String reason) {
    String rest = from(offset, text);
    return (rest.isEmpty() ? "At the end" : "At character " + (offset + 1) + ", " + quote(rest))
        + ": "
        + reason
        + ".\n";
  }

  private ParsedTree.Node tree(String text) {
    return ((Reading.Accepted) student.read(text)).tree();
  }

  private static String from(int offset, String text) {
    return text.substring(text.offsetByCodePoints(0, offset));
  }

  private static String quote(String text) {
    return text.isEmpty() ? "the empty text" : shortened(ParsedTree.quote(text));
  }

  private static String shortened(String line) {
    return StringUtils.abbreviateMiddle(line, " … ", LONGEST_QUOTED);
  }
}
