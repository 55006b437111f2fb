package dev.loopless.highlight.machine;

import dev.loopless.highlight.automaton.WorkLimit;
import dev.loopless.highlight.token.Effect;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Works out where the top part of a stack of modes can go. Tops are last. */
final class ModeStacks {
  /** The most modes that one frame stands for. */
  static final int DEEPEST = 10;

  /** Marks a part that reaches down to the bottom of the stack. */
  private static final int BOTTOM = -1;

  static final List<Integer> START = List.of(BOTTOM, 0);

  private static final int MOST_STACKS_SEARCHED = 2_000;

  private final List<List<Effect>> effects;
  private final WorkLimit budget;

  /** For each mode, how many of those under it can be popped before it is properly left. */
  private final int[] undercut;

  ModeStacks(List<Mode> modes, WorkLimit budget) {
    this.budget = budget;
    effects =
        modes.stream()
            .map(m -> m.patterns().stream().map(ColourPattern::effect).distinct().toList())
            .toList();
    undercut = new int[modes.size()];
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int mode = 0; mode < undercut.length; mode++) {
        for (Effect effect : effects.get(mode)) {
          budget.spend(1);
          int depth = Math.min(DEEPEST, effect.pops() - 1 + undercut(effect.pushes()));
          changed |= depth > undercut[mode];
          undercut[mode] = Math.max(undercut[mode], depth);
        }
      }
    }
  }

  private int undercut(List<Integer> pushed) {
    return IntStream.range(0, pushed.size()).map(i -> undercut[pushed.get(i)] - i).max().orElse(0);
  }

  static int height(List<Integer> stack) {
    return stack.get(0) == BOTTOM ? stack.size() - 1 : stack.size();
  }

  static int top(List<Integer> stack) {
    return stack.get(stack.size() - 1);
  }

  /** Popping the last mode crashes ANTLR's lexer. Here it leads back to the default mode. */
  static List<Integer> after(List<Integer> stack, Effect effect) {
    if (stack.get(0) != BOTTOM) {
      return effect.applyTo(stack);
    }
    List<Integer> next =
        new Effect(Math.min(effect.pops(), stack.size() - 1), effect.pushes()).applyTo(stack);
    return next.size() == 1 ? START : next;
  }

  /** Whether one stack is another with modes on top that leave it alone until they are popped. */
  boolean isPlainPush(List<Integer> from, List<Integer> to) {
    return to.size() > from.size()
        && to.subList(0, from.size()).equals(from)
        && undercut(to.subList(from.size(), to.size())) == 0;
  }

  /** Whether no way from a stack leads to an exit, or out of this part, except through home. */
  boolean comesBack(List<Integer> start, List<Integer> home, List<Integer> exit) {
    Set<List<Integer>> seen = new HashSet<>(List.of(home));
    Deque<List<Integer>> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      List<Integer> stack = pending.remove();
      budget.spend(1);
      if (stack.isEmpty()
          || stack.equals(exit)
          || stack.size() > DEEPEST
          || seen.size() > MOST_STACKS_SEARCHED) {
        return false;
      }
      if (seen.add(stack)) {
        boolean popsBack = height(stack) > 1 && undercut[top(stack)] == 0;
        (popsBack ? List.of(Effect.POP) : effects.get(top(stack)))
            .forEach(effect -> pending.add(after(stack, effect)));
      }
    }
    return true;
  }
}
