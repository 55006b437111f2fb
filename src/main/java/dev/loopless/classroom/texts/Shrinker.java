package dev.loopless.classroom.texts;

import dev.loopless.classroom.interpret.Budget;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Makes a text shorter, and then plainer, for as long as it still shows a fault. */
public final class Shrinker {
  /** Characters that may be tried in all, after which the best text so far is the answer. */
  private static final long EFFORT = 400_000;

  /** Wider cuts are tried at some widths and places only. */
  private static final int WIDEST_THOROUGH = 16;

  private final Budget budget = new Budget(EFFORT);
  private final Map<String, Boolean> tried = new HashMap<>();
  private final List<String> characters;
  private final Comparator<String> plainestFirst;
  private final Predicate<String> showsFault;
  private int[] current = {};
  private String best;

  private Shrinker(String text, Alphabet alphabet, Predicate<String> showsFault) {
    characters = alphabet.texts();
    plainestFirst =
        Comparator.comparingInt(String::length)
            .thenComparing(
                each -> each.codePoints().map(Alphabet::rank).toArray(), Arrays::compare);
    this.showsFault = showsFault;
    best = text;
  }

  /** The shortest text that edits lead to from any of the given ones, which all show the fault. */
  public static String shortest(
      List<String> texts, Alphabet alphabet, Predicate<String> showsFault) {
    Shrinker shrinker = new Shrinker(texts.get(0), alphabet, showsFault);
    try {
      texts.forEach(shrinker::shrink);
    } catch (Budget.Exhausted e) {
      return shrinker.best;
    }
    return shrinker.best;
  }

  /** Cheap edits are used up before dear ones. Each makes the text plainer, so this ends. */
  private void shrink(String text) {
    current = text.codePoints().toArray();
    boolean improved = true;
    while (improved) {
      improved =
          sweep(current.length, this::delete)
              || sweep(current.length, this::unwrap)
              || sweep(WIDEST_THOROUGH / 2, this::replace);
    }
  }

  /** An edit of the characters from {@code from} up to {@code to}, which says if it was kept. */
  private interface Edit {
    boolean attempt(int from, int to);
  }

  private boolean sweep(int widest, Edit edit) {
    boolean improved = false;
    for (int width = widest;
        width > 0;
        width = width > WIDEST_THOROUGH ? width * 3 / 4 : width - 1) {
      int from = 0;
      while (from + width <= current.length) {
        if (edit.attempt(from, from + width)) {
          improved = true;
        } else {
          from += 1 + width / WIDEST_THOROUGH;
        }
      }
    }
    return improved;
  }

  private boolean delete(int from, int to) {
    return keep(splice(from, to, "")) || keep(slice(from, to));
  }

  /** Removes both ends of a stretch, which may be a pair of brackets. */
  private boolean unwrap(int from, int to) {
    return to - from > 2 && keep(splice(from, to, slice(from + 1, to - 1)));
  }

  private boolean replace(int from, int to) {
    return characters.stream().anyMatch(character -> keep(splice(from, to, character)));
  }

  private boolean keep(String text) {
    if (plainestFirst.compare(text, slice(0, current.length)) >= 0 || !shows(text)) {
      return false;
    }
    current = text.codePoints().toArray();
    best = plainestFirst.compare(text, best) < 0 ? text : best;
    return true;
  }

  private boolean shows(String text) {
    return tried.computeIfAbsent(
        text,
        unused -> {
          budget.spend(1 + text.length());
          return text.equals(Alphabet.withWholeLineEnds(text)) && showsFault.test(text);
        });
  }

  private String splice(int from, int to, String replacement) {
    return slice(0, from) + replacement + slice(to, current.length);
  }

  private String slice(int from, int to) {
    return new String(current, from, to - from);
  }
}
