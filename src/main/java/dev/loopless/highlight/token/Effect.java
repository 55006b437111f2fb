package dev.loopless.highlight.token;

import java.util.ArrayList;
import java.util.List;

/**
 * A change to the stack of modes, whose top is the current mode: some pops, then some pushes.
 * ANTLR's {@code mode(M)} is one pop and one push.
 */
public record Effect(int pops, List<Integer> pushes) {
  public static final Effect NONE = new Effect(0, List.of());
  public static final Effect POP = new Effect(1, List.of());

  public static Effect push(int mode) {
    return new Effect(0, List.of(mode));
  }

  public Effect then(Effect next) {
    return new Effect(pops + Math.max(0, next.pops - pushes.size()), next.applyTo(pushes));
  }

  /** A stack after this effect, with its top last. Pops beyond its bottom are ignored. */
  public List<Integer> applyTo(List<Integer> stack) {
    List<Integer> result = new ArrayList<>(stack.subList(0, Math.max(0, stack.size() - pops)));
    result.addAll(pushes);
    return List.copyOf(result);
  }

  /** The same effect within a known mode, which need not be popped just to be pushed again. */
  public Effect within(int mode) {
    return pops == 1 && pushes.indexOf(mode) == 0
        ? new Effect(0, pushes.subList(1, pushes.size()))
        : this;
  }
}
