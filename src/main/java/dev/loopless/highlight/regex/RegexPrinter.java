package dev.loopless.highlight.regex;

import static java.util.stream.Collectors.joining;

import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.automaton.WorkLimit;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.misc.Interval;

/** Writes regular expressions in a dialect, with no group that captures. */
public final class RegexPrinter {
  /** Steps for each character written, so that the budget also bounds the size of an export. */
  private static final int COST = 4;

  private final Dialect dialect;
  private final SymbolClasses alphabet;
  private final WorkLimit budget;
  private final Map<BitSet, String> sets = new HashMap<>();

  public RegexPrinter(Dialect dialect, SymbolClasses alphabet, WorkLimit budget) {
    this.dialect = dialect;
    this.alphabet = alphabet;
    this.budget = budget;
  }

  public String print(Regex regex) {
    if (regex instanceof Regex.Symbols set) {
      String text = sets.computeIfAbsent(set.symbols(), this::set);
      budget.spend((long) COST * text.length());
      return text;
    }
    if (regex instanceof Regex.Sequence sequence) {
      return sequence.parts().stream()
          .map(part -> part instanceof Regex.Choice ? dialect.group(print(part)) : print(part))
          .collect(joining());
    }
    if (regex instanceof Regex.Choice choice) {
      return choice.options().stream().map(this::print).collect(joining(dialect.operator("|")));
    }
    if (regex instanceof Regex.Repeat loop) {
      String body = print(loop.body());
      String operator =
          switch (loop.count()) {
            case OPTIONAL -> "?";
            case ANY -> "*";
            case SOME -> "+";
          };
      return (loop.body() instanceof Regex.Symbols ? body : dialect.group(body))
          + dialect.operator(operator);
    }
    if (regex instanceof Regex.Ahead test) {
      return dialect.ahead(print(test.body()), test.wanted());
    }
    return dialect.endOfFile();
  }

  /** Lists the members of a set, or the others if it reaches the end of Unicode. */
  private String set(BitSet symbols) {
    boolean negated = symbols.get(alphabet.symbol(Character.MAX_CODE_POINT));
    BitSet listed = (BitSet) symbols.clone();
    if (negated) {
      listed.xor(alphabet.characters());
    }
    budget.spend(alphabet.size());
    // Surrogates are not characters, and Oniguruma refuses them.
    List<Interval> ranges =
        Dialect.without(alphabet.ranges(listed), Character.MIN_SURROGATE, Character.MAX_SURROGATE);
    return !negated && ranges.size() == 1 && ranges.get(0).length() == 1
        ? dialect.character(ranges.get(0).a, false)
        : dialect.set(ranges, negated);
  }
}
