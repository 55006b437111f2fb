package dev.loopless.highlight.regex;

import dev.loopless.highlight.automaton.SymbolClasses;
import java.util.BitSet;
import java.util.List;

/**
 * A regular expression over the symbols of an {@link SymbolClasses}. {@link Regexes} builds them.
 */
public sealed interface Regex {
  Regex EMPTY = new Sequence(List.of(), 0);

  /** The number of nodes when written out, with shared parts counted each time. */
  int size();

  /** One character out of a set. */
  record Symbols(BitSet symbols) implements Regex {
    @Override
    public int size() {
      return 1;
    }
  }

  /** The end of the file. */
  record End() implements Regex {
    @Override
    public int size() {
      return 1;
    }
  }

  /** Parts in turn, none of them a sequence. */
  record Sequence(List<Regex> parts, int size) implements Regex {}

  /** The first option with which the whole matches. */
  record Choice(List<Regex> options, int size) implements Regex {}

  /** A greedy repetition. */
  record Repeat(Regex body, Count count, int size) implements Regex {}

  /** A test of the text ahead, which reads nothing. */
  record Ahead(Regex body, boolean wanted, int size) implements Regex {}

  /** How often a body repeats. */
  enum Count {
    OPTIONAL,
    ANY,
    SOME
  }
}
