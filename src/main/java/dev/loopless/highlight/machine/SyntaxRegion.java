package dev.loopless.highlight.machine;

import dev.loopless.highlight.regex.Regex;
import dev.loopless.highlight.regex.Regexes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A region of an editor's syntax. A <em>loop</em> takes steps until one exits. A <em>link</em>
 * takes one step and then ends, so that a chain of links, each within the last, ends all at once.
 */
public record SyntaxRegion(String name, boolean isLoop, List<Step> steps) {
  /** A pattern, and where it leads. */
  public record Step(ColourPattern pattern, Move move) {}

  /** What a step does besides colouring its text. */
  public sealed interface Move {
    Move STAY = new Stay();
    Move EXIT = new Exit();
  }

  /** Goes on in the same loop. */
  public record Stay() implements Move {}

  /** Ends the frame. */
  public record Exit() implements Move {}

  /** Opens the frame with an index. When that one ends, a loop goes on and a link ends too. */
  public record Enter(int frame) implements Move {}

  /**
   * Whether a step must be written as the end of a region: a loop's exit, or one that reads
   * nothing.
   */
  public boolean isEnd(Step step) {
    return step.move() instanceof Exit && (isLoop || step.pattern().isFallback());
  }

  /**
   * Editors try an end before all else, so each first makes sure that no step before it matches.
   */
  public List<ColourPattern> ends() {
    List<ColourPattern> exits = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      ColourPattern exit = steps.get(i).pattern();
      if (isEnd(steps.get(i))) {
        BitSet starts = Regexes.starts(exit.regex());
        List<Regex> earlier =
            steps.subList(0, i).stream()
                .map(step -> step.pattern().regex())
                .filter(regex -> exit.isFallback() || Regexes.starts(regex).intersects(starts))
                .toList();
        Regex guard =
            earlier.isEmpty() ? Regex.EMPTY : Regexes.ahead(Regexes.firstOf(earlier), false);
        exits.add(exit.with(Regexes.sequence(guard, exit.regex())));
      }
    }
    return exits;
  }
}
