package dev.loopless.highlight.token;

import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.SymbolClasses;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Questions about the look of the texts that a rule matches. */
record TextShape(Dfa<Acceptance> dfa, SymbolClasses alphabet) {
  /** More letters than this at one place in a token make a class, not a choice of spellings. */
  private static final int SPELLINGS = 8;

  static final String QUOTES = "\"'`";
  static final List<String> COMMENT_OPENERS =
      List.of("/*", "//", "(*", "{-", "<!--", "--", "#", ";", "%");

  /** Characters so unlike that a place which takes all but one of them takes almost anything. */
  private static final String UNLIKE = "aZ7 ?~§";

  static boolean isBlank(int character) {
    return Character.isSpaceChar(character)
        || Character.isISOControl(character)
        || Character.getType(character) == Character.FORMAT;
  }

  boolean isQuoted() {
    return example().chars().anyMatch(c -> QUOTES.indexOf(c) >= 0);
  }

  /** A sign that also closes the text, as in {@code #12/31/1999#}, is a sort of quote. */
  boolean startsLikeAComment() {
    String example = example().strip();
    return COMMENT_OPENERS.stream()
        .anyMatch(opener -> example.startsWith(opener) && !example.equals(opener + opener));
  }

  /** Whether it takes words and the spaces between them, with nothing to open it. */
  boolean isRunningText() {
    return startsWithAny("a") && (isFree(0) || matchesAny("a b"));
  }

  /** A shortest text that matches, in letters where there is a choice. */
  String example() {
    StringBuilder text = new StringBuilder();
    for (Dfa.Edge edge : dfa.shortestMatch()) {
      int symbol = edge.symbols().nextSetBit(SymbolClasses.END_OF_FILE + 1);
      if (symbol >= 0) {
        text.appendCodePoint(
            "a0 \n"
                .chars()
                .filter(plain -> edge.symbols().get(alphabet.symbol(plain)))
                .findFirst()
                .orElse(alphabet.example(symbol)));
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
    return IntStream.range(0, dfa.size()).anyMatch(this::isFree);
  }

  boolean isFree(int state) {
    int missed = 0;
    for (int at = 0; at < UNLIKE.length() && missed < 2; at++) {
      missed += dfa.next(state, alphabet.symbol(UNLIKE.charAt(at))) == Dfa.DEAD ? 1 : 0;
    }
    return missed < 2;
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

  boolean isAnyCharacter() {
    return dfa.size() == 2
        && dfa.edges(1).isEmpty()
        && dfa.symbols(0).equals(alphabet.characters());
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
