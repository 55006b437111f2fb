package dev.loopless.highlight.automaton;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.Transition;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.IntervalSet;

/**
 * The symbols that a lexer's automata read. Characters that no rule tells apart share one symbol,
 * so a Unicode class costs no more than a letter.
 */
public final class SymbolClasses {
  /** Never read: leads from the opening of a nested part to the state inside that part. */
  public static final int INSIDE = 0;

  /** Never read: leads from the opening of a nested part to the state after that part. */
  public static final int AFTER = 1;

  public static final int END_OF_FILE = 2;

  private static final List<IntervalSet> ALWAYS_APART =
      List.of(IntervalSet.of('\n'), IntervalSet.of('\r'), new IntervalSet(' ', '\t', '\f'));

  /** Where each run of like characters starts, and then where Unicode ends. */
  private final int[] starts;

  private final int[] symbolOfRun;
  private final List<Integer> examples = new ArrayList<>(List.of(-2, -2, CharStream.EOF));

  public SymbolClasses(ATN atn, WorkLimit budget) {
    Set<IntervalSet> sets = new LinkedHashSet<>(ALWAYS_APART);
    atn.states.stream()
        .filter(Objects::nonNull)
        .flatMap(state -> Stream.of(state.getTransitions()))
        .map(Transition::label)
        .filter(Objects::nonNull)
        .forEach(sets::add);
    IntStream bounds =
        sets.stream()
            .flatMap(set -> set.getIntervals().stream())
            .flatMapToInt(range -> IntStream.of(Math.max(0, range.a), range.b + 1));
    starts =
        IntStream.concat(bounds, IntStream.of(0, Character.MAX_CODE_POINT + 1))
            .sorted()
            .distinct()
            .toArray();
    symbolOfRun = partition(sets, budget);
    Map<Integer, Integer> symbols = new HashMap<>();
    for (int run = 0; run < symbolOfRun.length; run++) {
      if (symbols.putIfAbsent(symbolOfRun[run], examples.size()) == null) {
        examples.add(starts[run]);
      }
      symbolOfRun[run] = Objects.requireNonNull(symbols.get(symbolOfRun[run]));
    }
  }

  /** Gives two runs the same number if every set holds both or neither. */
  private int[] partition(Set<IntervalSet> sets, WorkLimit budget) {
    int[] blocks = new int[starts.length - 1];
    int count = 1;
    for (IntervalSet set : sets) {
      int base = count;
      Map<Integer, Integer> split = new HashMap<>();
      for (Interval range : set.getIntervals()) {
        for (int run = run(Math.max(0, range.a)); starts[run] <= range.b; run++) {
          budget.spend(1);
          split.putIfAbsent(blocks[run], base + split.size());
          blocks[run] = Objects.requireNonNull(split.get(blocks[run]));
        }
      }
      count += split.size();
    }
    return blocks;
  }

  private int run(int codePoint) {
    int found = Arrays.binarySearch(starts, codePoint);
    return found >= 0 ? found : -found - 2;
  }

  public int size() {
    return examples.size();
  }

  public int symbol(int codePoint) {
    return symbolOfRun[run(codePoint)];
  }

  /** The symbols of some characters. */
  public BitSet symbols(String characters) {
    BitSet symbols = new BitSet();
    characters.codePoints().map(this::symbol).forEach(symbols::set);
    return symbols;
  }

  /** The symbols that stand for characters. */
  public BitSet characters() {
    BitSet symbols = new BitSet();
    symbols.set(END_OF_FILE + 1, size());
    return symbols;
  }

  /** The symbols that stand for characters other than white space. */
  public BitSet visible() {
    BitSet symbols = characters();
    symbols.andNot(symbols(" \t\f\r\n"));
    return symbols;
  }

  /** The lowest code point of a symbol. */
  public int example(int symbol) {
    return examples.get(symbol);
  }

  /** The code points of some symbols, in ascending ranges that do not touch. */
  public List<Interval> ranges(BitSet symbols) {
    List<Interval> ranges = new ArrayList<>();
    int first = 0;
    for (int run = 0; run <= symbolOfRun.length; run++) {
      if (run == symbolOfRun.length || !symbols.get(symbolOfRun[run])) {
        if (first < run) {
          ranges.add(Interval.of(starts[first], starts[run] - 1));
        }
        first = run + 1;
      }
    }
    return ranges;
  }
}
