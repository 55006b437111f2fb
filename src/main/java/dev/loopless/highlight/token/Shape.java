package dev.loopless.highlight.token;

import dev.loopless.highlight.automaton.Alphabet;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.Ending;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Questions about the look of the texts that a rule matches. */
record Shape(Dfa<Ending> dfa, Alphabet alphabet) {
  /** More letters than this at one place in a token make a class, not a choice of spellings. */
  private static final int SPELLINGS = 8;

  /** A shortest text that matches. */
  String example() {
    StringBuilder text = new StringBuilder();
    for (Dfa.Edge edge : dfa.shortestMatch()) {
      int symbol = edge.symbols().nextSetBit(Alphabet.END_OF_FILE + 1);
      if (symbol >= 0) {
        text.appendCodePoint(alphabet.example(symbol));
      }
    }
    return text.toString();
  }

  boolean matchesAny(String... texts) {
    return Stream.of(texts)
        .mapToInt(this::after)
        .anyMatch(s -> s != Dfa.DEAD && dfa.label(s) != null);
  }

  boolean startsWithAny(String... texts) {
    return Stream.of(texts).anyMatch(text -> after(text) != Dfa.DEAD);
  }

  private int after(String text) {
    int state = 0;
    for (int i = 0; i < text.length() && state != Dfa.DEAD; i++) {
      state = dfa.next(state, alphabet.symbol(text.charAt(i)));
    }
    return state;
  }

  /** Whether every character of every match passes a test. */
  boolean isMadeOf(IntPredicate test) {
    BitSet symbols = new BitSet();
    edges().forEach(symbols::or);
    return characters(symbols).allMatch(test);
  }

  boolean alwaysStarts(IntPredicate test) {
    return characters(dfa.symbols(0)).allMatch(test);
  }

  /** Whether some place in the token takes almost any character, as in a string or a comment. */
  boolean hasFreeText() {
    List<Integer> unlike = "aZ7 ?~§".chars().mapToObj(alphabet::symbol).toList();
    return IntStream.range(0, dfa.size())
        .mapToObj(dfa::symbols)
        .anyMatch(symbols -> unlike.stream().filter(symbols::get).count() >= unlike.size() - 1);
  }

  /** Whether it is one of a few set spellings, in any case, as a keyword or an operator is. */
  boolean isSpelledOut() {
    BitSet visible = alphabet.visible();
    return edges()
            .allMatch(
                s ->
                    characters(s)
                        .filter(Character::isLetterOrDigit)
                        .skip(SPELLINGS)
                        .findAny()
                        .isEmpty())
        && IntStream.range(0, dfa.size()).noneMatch(state -> repeats(state, visible));
  }

  private boolean repeats(int state, BitSet symbols) {
    return dfa.edges(state).stream()
        .anyMatch(edge -> edge.target() == state && edge.symbols().intersects(symbols));
  }

  boolean isOneCharacter() {
    return dfa.size() == 2 && dfa.edges(1).isEmpty();
  }

  private Stream<BitSet> edges() {
    return dfa.states().stream()
        .flatMap(state -> state.edges().stream())
        .map(Dfa.Edge::symbols)
        .distinct();
  }

  /** The code points of some symbols. Of a long range the first few tell enough. */
  private IntStream characters(BitSet symbols) {
    return alphabet.ranges(symbols).stream()
        .flatMapToInt(range -> IntStream.rangeClosed(range.a, Math.min(range.b, range.a + 127)));
  }
}
