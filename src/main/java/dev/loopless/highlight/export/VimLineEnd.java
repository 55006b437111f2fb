package dev.loopless.highlight.export;

import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.machine.SyntaxRegion;
import dev.loopless.highlight.machine.SyntaxRegion.Step;
import dev.loopless.highlight.regex.Regex;
import dev.loopless.highlight.regex.Regexes;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Works around a gap in Vim: a region may end at a line end, but no item starts there unless the
 * line is empty. That matters in a frame where a line end on its own opens another frame.
 */
record VimLineEnd(SyntaxRegion frame, int index, SymbolClasses alphabet) {
  /** Whether a line end on its own ends this frame, which is a link. */
  boolean endsChain() {
    return step().filter(step -> step.move() instanceof SyntaxRegion.Enter).isEmpty();
  }

  /** The frame's steps, where a token at the end of a line also takes an opening line end along. */
  List<Step> steps() {
    Regex newline = Regexes.symbols(alphabet.symbols("\n"));
    Optional<Step> opening = opening();
    List<Step> steps = new ArrayList<>();
    for (Step step : frame.steps()) {
      if (opening.isPresent() && stays(step)) {
        steps.add(
            new Step(
                step.pattern().with(Regexes.sequence(step.pattern().regex(), newline)),
                opening.get().move()));
      }
      steps.add(step);
    }
    return steps;
  }

  /** Only a token that stays in the frame can take the line end along. */
  Optional<Diagnostic> warning() {
    return opening()
        .map(opening -> opening.pattern().rule())
        .map(
            rule ->
                rule.warning(
                    "starts with a line end, which Vim misses just after a change of mode or a token of several lines"));
  }

  private Optional<Step> opening() {
    return step().filter(step -> step.move() instanceof SyntaxRegion.Enter && !stays(step));
  }

  private boolean stays(Step step) {
    return step.move()
        .equals(frame.isLoop() ? SyntaxRegion.Move.STAY : new SyntaxRegion.Enter(index));
  }

  private Optional<Step> step() {
    return frame.steps().stream()
        .filter(step -> Regexes.matchesOnly(step.pattern().regex(), alphabet.symbol('\n')))
        .findFirst();
  }
}
