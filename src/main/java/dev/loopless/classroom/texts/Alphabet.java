package dev.loopless.classroom.texts;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.Transition;
import org.antlr.v4.runtime.misc.IntervalSet;

/**
 * One character for each class of characters that some lexers treat alike. A text over these stands
 * for every text that differs from it only within classes. Control characters are left out, apart
 * from tab and the two line ends.
 *
 * @param characters the most readable first
 */
public record Alphabet(List<Integer> characters) {
  private static final String READABLE =
      "1234567890abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_+-*/^=<>()[]{},;:.!?@#$%&|~'`\"\\ \n\t\ré";

  public static Alphabet of(ATN... lexers) {
    List<IntervalSet> labels = labels(lexers);
    IntStream edges =
        labels.stream()
            .flatMap(label -> label.getIntervals().stream())
            .flatMapToInt(range -> IntStream.of(range.a, range.b + 1))
            .sorted()
            .distinct()
            .filter(Alphabet::isWritable);
    Set<BitSet> classes = new HashSet<>();
    List<Integer> characters = new ArrayList<>();
    for (int candidate : IntStream.concat(READABLE.codePoints(), edges).toArray()) {
      BitSet memberships = new BitSet();
      for (int index = 0; index < labels.size(); index++) {
        memberships.set(index, labels.get(index).contains(candidate));
      }
      if (classes.add(memberships)) {
        characters.add(candidate);
      }
    }
    return new Alphabet(List.copyOf(characters));
  }

  /**
   * For a comparison with a lexer that is not known yet, and may part any class. It adds both ends
   * of each range, and so the tab that is so easily left out of {@code [ \t]}.
   */
  static Alphabet withEdges(ATN lexer) {
    Stream<Integer> ends =
        labels(lexer).stream()
            .flatMap(label -> label.getIntervals().stream())
            .flatMap(range -> Stream.of(range.a, range.b))
            .filter(character -> isWritable(character) || READABLE.indexOf(character) >= 0);
    return new Alphabet(Stream.concat(of(lexer).characters.stream(), ends).distinct().toList());
  }

  private static List<IntervalSet> labels(ATN... lexers) {
    return Stream.of(lexers)
        .flatMap(lexer -> lexer.states.stream())
        .filter(Objects::nonNull)
        .flatMap(state -> Stream.of(state.getTransitions()))
        .map(Transition::label)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  private static boolean isWritable(int character) {
    return Character.isValidCodePoint(character)
        && !Character.isISOControl(character)
        && Character.getType(character) != Character.SURROGATE;
  }

  /** Right grammars differ on a lone carriage return, which no text has, so none is compared. */
  public static String withWholeLineEnds(String text) {
    return text.replace("\r\n", "\r").replace("\r", "\r\n");
  }

  /** Lower for a more readable character. */
  static int rank(int character) {
    int index = READABLE.indexOf(character);
    return index < 0 ? READABLE.length() + character : index;
  }

  List<String> texts() {
    return characters.stream().map(Character::toString).toList();
  }
}
