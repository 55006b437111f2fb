package dev.loopless.highlight.regex;

import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.regex.Regex.Ahead;
import dev.loopless.highlight.regex.Regex.Choice;
import dev.loopless.highlight.regex.Regex.Count;
import dev.loopless.highlight.regex.Regex.Repeat;
import dev.loopless.highlight.regex.Regex.Sequence;
import dev.loopless.highlight.regex.Regex.Symbols;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Builds regular expressions in about the form that a person would write. */
public final class Regexes {
  private Regexes() {}

  /** One of some symbols, of which the end of the file may be one. */
  public static Regex symbols(BitSet symbols) {
    if (!symbols.get(SymbolClasses.END_OF_FILE)) {
      return new Symbols(symbols);
    }
    BitSet characters = (BitSet) symbols.clone();
    characters.clear(SymbolClasses.END_OF_FILE);
    return characters.isEmpty()
        ? new Regex.End()
        : choice(List.of(new Symbols(characters), new Regex.End()));
  }

  public static Regex ahead(Regex body, boolean wanted) {
    return new Ahead(body, wanted, body.size() + 1);
  }

  static Regex repeat(Regex body, Count count) {
    if (body instanceof Repeat inner) {
      return repeat(inner.body(), inner.count() == count ? count : Count.ANY);
    }
    return new Repeat(body, count, body.size() + 1);
  }

  public static Regex sequence(Regex... items) {
    return sequence(List.of(items));
  }

  /** Joins items, writing {@code x x*} as {@code x+}. */
  private static Regex sequence(List<Regex> items) {
    List<Regex> parts = new ArrayList<>();
    for (Regex item : items) {
      for (Regex part : parts(item)) {
        if (part instanceof Repeat loop
            && loop.count() == Count.ANY
            && endsWith(parts, parts(loop.body()))) {
          parts.subList(parts.size() - parts(loop.body()).size(), parts.size()).clear();
          parts.add(repeat(loop.body(), Count.SOME));
        } else {
          parts.add(part);
        }
      }
    }
    return parts.size() == 1 ? parts.get(0) : new Sequence(List.copyOf(parts), size(parts));
  }

  /** Options in order of preference. Neighbours share a common end: {@code (?:if|in)(?!\w)}. */
  public static Regex firstOf(List<Regex> options) {
    List<Regex> groups = new ArrayList<>();
    for (int start = 0, end = 1; start < options.size(); start = end++) {
      List<Regex> first = parts(options.get(start));
      List<Regex> guard = first.subList(Math.max(0, first.size() - 1), first.size());
      if (!guard.stream().allMatch(Ahead.class::isInstance)) {
        guard = List.of();
      }
      while (!guard.isEmpty() && end < options.size() && endsWith(parts(options.get(end)), guard)) {
        end++;
      }
      int shared = guard.size();
      List<Regex> heads =
          options.subList(start, end).stream().map(o -> trim(o, 0, shared)).toList();
      groups.add(sequence(choice(heads), sequence(guard)));
    }
    return choice(groups);
  }

  /** A choice between two that never match the same text, so that their order is free. */
  static Regex either(Regex left, Regex right) {
    List<Regex> options = new ArrayList<>(options(left));
    for (int i = 0; i < options.size(); i++) {
      Regex option = options.get(i);
      int prefix = common(parts(option), parts(right), true);
      int suffix = prefix > 0 ? 0 : common(parts(option), parts(right), false);
      if (prefix + suffix > 0) {
        List<Regex> parts = parts(right);
        options.set(
            i,
            sequence(
                sequence(parts.subList(0, prefix)),
                either(trim(option, prefix, suffix), trim(right, prefix, suffix)),
                sequence(parts.subList(parts.size() - suffix, parts.size()))));
        return choice(options);
      }
      if (option instanceof Symbols some && right instanceof Symbols others) {
        BitSet all = (BitSet) some.symbols().clone();
        all.or(others.symbols());
        options.set(i, new Symbols(all));
        return choice(options);
      }
    }
    if (left.equals(Regex.EMPTY) || right.equals(Regex.EMPTY)) {
      return repeat(left.equals(Regex.EMPTY) ? right : left, Count.OPTIONAL);
    }
    return choice(List.of(left, right));
  }

  /** The symbols that a match can start with, or more. */
  public static BitSet starts(Regex regex) {
    BitSet starts = new BitSet();
    addStarts(regex, starts);
    return starts;
  }

  /** Returns whether the expression can match without reading. */
  private static boolean addStarts(Regex regex, BitSet starts) {
    if (regex instanceof Symbols set) {
      starts.or(set.symbols());
      return false;
    }
    if (regex instanceof Sequence sequence) {
      return sequence.parts().stream().allMatch(part -> addStarts(part, starts));
    }
    if (regex instanceof Choice choice) {
      boolean empty = false;
      for (Regex option : choice.options()) {
        empty |= addStarts(option, starts);
      }
      return empty;
    }
    return !(regex instanceof Repeat loop)
        || addStarts(loop.body(), starts)
        || loop.count() != Count.SOME;
  }

  /** Whether a line end alone can match. Looking ahead after it sees nothing. */
  public static boolean matchesOnly(Regex regex, int newline) {
    return lengths(regex, newline, 0).contains(1);
  }

  /** How far into a text of one symbol an expression can get, starting after {@code read}. */
  private static List<Integer> lengths(Regex regex, int symbol, int read) {
    if (regex instanceof Symbols set) {
      return read == 0 && set.symbols().get(symbol) ? List.of(1) : List.of();
    }
    if (regex instanceof Sequence sequence) {
      List<Integer> reached = List.of(read);
      for (Regex part : sequence.parts()) {
        reached =
            reached.stream().flatMap(at -> lengths(part, symbol, at).stream()).distinct().toList();
      }
      return reached;
    }
    if (regex instanceof Choice choice) {
      return choice.options().stream()
          .flatMap(option -> lengths(option, symbol, read).stream())
          .toList();
    }
    if (regex instanceof Repeat loop) {
      List<Integer> reached = new ArrayList<>(lengths(loop.body(), symbol, read));
      if (loop.count() != Count.SOME) {
        reached.add(read);
      }
      return reached;
    }
    return regex instanceof Ahead test
            && lengths(test.body(), symbol, read).isEmpty() != test.wanted()
        ? List.of(read)
        : List.of();
  }

  private static Regex choice(List<Regex> items) {
    List<Regex> options = items.stream().flatMap(item -> options(item).stream()).toList();
    return options.size() == 1 ? options.get(0) : new Choice(options, size(options) + 1);
  }

  private static List<Regex> parts(Regex regex) {
    return regex instanceof Sequence sequence ? sequence.parts() : List.of(regex);
  }

  private static List<Regex> options(Regex regex) {
    return regex instanceof Choice choice ? choice.options() : List.of(regex);
  }

  private static Regex trim(Regex regex, int prefix, int suffix) {
    return sequence(parts(regex).subList(prefix, parts(regex).size() - suffix));
  }

  private static boolean endsWith(List<Regex> parts, List<Regex> end) {
    return common(parts, end, false) == end.size();
  }

  /** How many parts two lists share at their start or at their end. */
  private static int common(List<Regex> a, List<Regex> b, boolean atStart) {
    int count = 0;
    while (count < Math.min(a.size(), b.size())
        && (atStart
            ? a.get(count).equals(b.get(count))
            : a.get(a.size() - 1 - count).equals(b.get(b.size() - 1 - count)))) {
      count++;
    }
    return count;
  }

  private static int size(List<Regex> items) {
    return items.stream().mapToInt(Regex::size).sum();
  }
}
