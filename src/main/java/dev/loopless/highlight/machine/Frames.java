package dev.loopless.highlight.machine;

import dev.loopless.highlight.automaton.WorkLimit;
import dev.loopless.highlight.machine.SyntaxRegion.Move;
import dev.loopless.highlight.machine.SyntaxRegion.Step;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Expresses a stack of modes as nested regions. An editor can open a region and close the innermost
 * one, but it cannot replace it, as {@code mode(M)} does, or close two.
 *
 * <p>So a frame stands for the top few modes of the stack, and knows the stack that its parent is
 * waiting for. A change that is sure to come back, as a plain push or a {@code mode(M)} with its
 * return is, opens a region within a loop. A frame with any other change is a link.
 */
public final class Frames {
  /**
   * Frames repeat their mode's patterns. Beyond this size in all, none stands for several modes.
   */
  private static final int ROOMY_SIZE = 30_000;

  /** What a pattern takes up besides its expression. */
  private static final int PATTERN_SIZE = 20;

  /** The modes that a frame stands for, and what must be left of them for it to end. */
  private record Key(List<Integer> stack, List<Integer> exit) {}

  private record Change(ColourPattern pattern, List<Integer> stack) {}

  private final List<Mode> modes;
  private final ModeStacks stacks;
  private final WorkLimit budget;
  private final Set<Diagnostic> warnings;
  private final List<Key> keys = new ArrayList<>();
  private final Map<Key, Integer> numbers = new HashMap<>();

  private int size;

  private Frames(List<Mode> modes, WorkLimit budget, Set<Diagnostic> warnings) {
    this.modes = modes;
    this.stacks = new ModeStacks(modes, budget);
    this.budget = budget;
    this.warnings = warnings;
  }

  /** The frames of some modes. The first is the loop over the whole file, and has no exit. */
  public static List<SyntaxRegion> of(
      List<Mode> modes, WorkLimit budget, Set<Diagnostic> warnings) {
    Frames builder = new Frames(modes, budget, warnings);
    builder.keys.add(new Key(ModeStacks.START, List.of()));
    List<SyntaxRegion> frames = new ArrayList<>();
    while (frames.size() < builder.keys.size()) {
      frames.add(builder.frame(frames.size()));
    }
    return frames;
  }

  private SyntaxRegion frame(int index) {
    Key key = keys.get(index);
    List<Change> changes = changes(key);
    budget.spend(changes.size());
    boolean isLoop =
        index == 0
            || changes.stream()
                .map(Change::stack)
                .distinct()
                .allMatch(
                    next ->
                        next.equals(key.exit()) || stacks.comesBack(next, key.stack(), key.exit()));
    List<Step> steps = new ArrayList<>();
    for (Change change : changes) {
      steps.add(new Step(change.pattern(), move(key, isLoop, change)));
    }
    return new SyntaxRegion(
        modes.get(ModeStacks.top(key.stack())).name() + "-" + index, isLoop, steps);
  }

  /**
   * An empty match opens no region, so the patterns of the mode that it leads to stand in for it.
   */
  private List<Change> changes(Key key) {
    List<Change> changes = new ArrayList<>();
    List<List<Integer>> sources = new ArrayList<>(List.of(key.stack()));
    for (int i = 0; i < sources.size(); i++) {
      for (ColourPattern pattern : modes.get(ModeStacks.top(sources.get(i))).patterns()) {
        List<Integer> next = ModeStacks.after(sources.get(i), pattern.effect());
        if (!pattern.isFallback() || next.equals(key.exit()) || next.isEmpty()) {
          changes.add(new Change(pattern, next));
        } else if (!sources.contains(next)) {
          sources.add(next);
        }
      }
    }
    return changes;
  }

  private Move move(Key key, boolean isLoop, Change change) {
    List<Integer> next = change.stack();
    if (next.equals(key.exit()) || next.isEmpty()) {
      return Move.EXIT;
    }
    if (isLoop && next.equals(key.stack())) {
      return Move.STAY;
    }
    Key target = new Key(next, key.exit());
    if (isLoop) {
      target =
          stacks.isPlainPush(key.stack(), next)
              ? new Key(next.subList(key.stack().size(), next.size()), List.of())
              : new Key(next, /* exit= */ key.stack());
    }
    boolean full = ModeStacks.height(target.stack()) > (size < ROOMY_SIZE ? ModeStacks.DEEPEST : 1);
    if (full && !numbers.containsKey(target)) {
      if (change.pattern().rule() != null) {
        warnings.add(
            change
                .pattern()
                .rule()
                .warning("nests in a way that this format can follow only a few levels deep"));
      }
      return isLoop ? Move.STAY : enter(key);
    }
    return enter(target);
  }

  private Move enter(Key target) {
    return new SyntaxRegion.Enter(
        numbers.computeIfAbsent(
            target,
            key -> {
              keys.add(key);
              size +=
                  modes.get(ModeStacks.top(key.stack())).patterns().stream()
                      .mapToInt(pattern -> PATTERN_SIZE + pattern.regex().size())
                      .sum();
              return keys.size() - 1;
            }));
  }
}
