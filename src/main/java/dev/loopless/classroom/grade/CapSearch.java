package dev.loopless.classroom.grade;

import dev.loopless.classroom.interpret.Budget;
import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.interpret.ParsedTree;
import dev.loopless.classroom.interpret.Turns;
import dev.loopless.classroom.texts.Alphabet;
import dev.loopless.classroom.texts.Repetition;
import dev.loopless.classroom.texts.Repetitions;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a repetition or a nesting that only one of two grammars bounds. Each loop and recursion of
 * one grammar is taken more and more often, until the other grammar is past its longest finite run,
 * or is seen to go round a loop or a recursion of its own, which it could do without end.
 */
final class CapSearch {
  private static final int MOST_CHARACTERS = 200_000;
  private static final int FIRST_TIMES = 3;
  private static final int GROWTH = 2;

  private final Comparison comparison;
  private final Set<String> agreed = new HashSet<>();
  private final Map<Fault, String> remarks = new EnumMap<>(Fault.class);
  private @Nullable Finding unsettled;
  private int cutShort;

  CapSearch(Comparison comparison) {
    this.comparison = comparison;
  }

  /**
   * Adds a text that shows the fault to the witnesses, if one of the repetitions gives one.
   *
   * @param other the grammar that may have a cap
   */
  void search(
      Repetitions repetitions,
      InterpretedGrammar other,
      Fault fault,
      Map<Fault, List<String>> witnesses) {
    int enough = Math.max(FIRST_TIMES + 1, repetitions.times());
    for (Repetition repetition : repetitions.all()) {
      int times = timesThatShow(repetition, other, enough, fault);
      if (times > 0) {
        int fewest = fewest(repetition, times, fault);
        witnesses.put(fault, List.of(text(repetition, fewest)));
        if (fewest > 1) {
          remarks.put(fault, remark(repetition, fault));
        }
        return;
      }
    }
  }

  /** A number of turns that shows the fault, or 0 if none does. */
  private int timesThatShow(
      Repetition repetition, InterpretedGrammar other, int enough, Fault fault) {
    boolean speltOut = false;
    int times = FIRST_TIMES;
    try {
      Turns before = other.turns(text(repetition, times));
      while (times < enough) {
        times = Math.min(enough, times * GROWTH);
        String text = text(repetition, times);
        if (text.length() > MOST_CHARACTERS) {
          break;
        }
        if (comparison.shows(fault, text)) {
          return times;
        }
        agreed.add(text);
        Turns after = other.turns(text);
        if (after.most() > before.most()) {
          return 0;
        }
        speltOut = after.tokens() > before.tokens();
        before = after;
      }
      if (times >= enough && enough < Repetitions.MOST_TIMES) {
        return 0;
      }
    } catch (Budget.Exhausted e) {
      // As for a text that is too long, the repetition stays unsettled.
    }
    cutShort++;
    if (speltOut && fault == Fault.WRONGLY_REJECTS && unsettled == null) {
      unsettled =
          new Finding(
              Fault.TOO_COSTLY,
              null,
              "takes too much time or memory to be tried past its limit on "
                  + ParsedTree.quote(repetition.open()),
              "The language has no limit there. Write a loop or a recursion in place of the copies.\n");
    }
    return 0;
  }

  private static String text(Repetition repetition, int times) {
    return Alphabet.withWholeLineEnds(repetition.taken(times));
  }

  private int fewest(Repetition repetition, int showing, Fault fault) {
    int low = 0;
    int high = showing;
    try {
      while (high - low > 1) {
        int middle = (low + high) / 2;
        if (comparison.shows(fault, text(repetition, middle))) {
          high = middle;
        } else {
          low = middle;
        }
      }
    } catch (Budget.Exhausted e) {
      return high;
    }
    return high;
  }

  private static String remark(Repetition repetition, Fault fault) {
    return (fault == Fault.WRONGLY_REJECTS
            ? "Your grammar sets a limit where the language has none: "
            : "The language sets a limit where your grammar has none: ")
        + ParsedTree.quote(repetition.open())
        + (repetition.close().isEmpty()
            ? " is repeated too often.\n"
            : " … " + ParsedTree.quote(repetition.close()) + " is nested too deeply.\n");
  }

  /** Whole lines on the cap that was found with this fault, or none. */
  String remark(Fault fault) {
    return remarks.getOrDefault(fault, "");
  }

  /** A repetition that the student's parser spells out for as far as it could be followed. */
  Optional<Finding> unsettled() {
    return Optional.ofNullable(unsettled);
  }

  int texts() {
    return agreed.size();
  }

  int longest() {
    return agreed.stream().mapToInt(String::length).max().orElse(0);
  }

  /** How many repetitions cost too much to be taken as often as wanted. */
  int cutShort() {
    return cutShort;
  }
}
