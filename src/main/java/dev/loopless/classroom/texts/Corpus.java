package dev.loopless.classroom.texts;

import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.interpret.Reading;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The texts on which two languages are compared. Whatever only one of them accepts can be derived
 * from that one's grammar, so both are enumerated and sampled. The seed is fixed.
 *
 * @param texts shortest first
 * @param completeLength every text of at most this length is here, is like one that is here, or has
 *     a beginning after which both languages reject anything
 * @param repetitions those of the first language, and those of the second
 */
public record Corpus(
    List<String> texts, int completeLength, Alphabet alphabet, List<Repetitions> repetitions) {
  private static final long SEED = 1;
  private static final int MOST_EXHAUSTIVE = 6000;
  private static final int LONGEST_EXHAUSTIVE = 20;
  private static final int MUTANTS = 2000;
  private static final int MOST_REPEATED = 1000;

  /** Bounds the work for a grammar that is far larger than an exercise needs. */
  public static final int LONGEST = 2000;

  /** Each loop and recursion is taken every number of times up to this one. */
  private static final int FEW = 8;

  public static Corpus of(InterpretedGrammar one, InterpretedGrammar other, List<String> examples) {
    Random random = new Random(SEED);
    List<InterpretedGrammar> both = List.of(one, other);
    Alphabet alphabet = Alphabet.of(one.lexerNetwork(), other.lexerNetwork());
    Set<String> candidates = Lexicon.candidates(both, alphabet, random);
    List<String> derived = new ArrayList<>(examples);
    List<Repetitions> repetitions = new ArrayList<>();
    for (InterpretedGrammar language : both) {
      Lexicon lexicon = new Lexicon(language, candidates);
      new Sentences(language, lexicon, random).kinds().forEach(derived::addAll);
      int cap = FiniteRun.longest(repetitions.isEmpty() ? other : one, alphabet);
      repetitions.add(Repetitions.of(language, lexicon, alphabet, cap + 2, new Random(SEED)));
    }
    Set<String> texts = new LinkedHashSet<>();
    int completeLength = addAllShort(both, alphabet, texts);
    texts.addAll(derived);
    for (Repetitions each : repetitions) {
      texts.addAll(
          Shares.of(
              each.nearest().stream()
                  .flatMap(repetition -> IntStream.rangeClosed(2, FEW).mapToObj(repetition::taken)),
              MOST_REPEATED,
              new Random(SEED)));
    }
    for (int count = 0; count < MUTANTS && !derived.isEmpty(); count++) {
      texts.add(mutant(derived.get(random.nextInt(derived.size())), alphabet, random));
    }
    return new Corpus(
        texts.stream()
            .filter(text -> text.length() <= LONGEST)
            .map(Alphabet::withWholeLineEnds)
            .distinct()
            .sorted(Comparator.comparingInt(String::length))
            .toList(),
        completeLength,
        alphabet,
        repetitions);
  }

  /** Adds all texts, a length at a time while there is room, and returns the length reached. */
  private static int addAllShort(
      List<InterpretedGrammar> languages, Alphabet alphabet, Set<String> texts) {
    List<String> level = List.of("");
    List<String> characters = alphabet.texts();
    for (int length = 0; ; length++) {
      texts.addAll(level);
      int room = (MOST_EXHAUSTIVE - texts.size()) / characters.size();
      List<String> open =
          level.stream()
              .filter(text -> languages.stream().anyMatch(each -> mayContinue(each, text)))
              .limit(room + 1L)
              .toList();
      if (length == LONGEST_EXHAUSTIVE || open.size() > room) {
        return length;
      }
      level = open.stream().flatMap(text -> characters.stream().map(text::concat)).toList();
    }
  }

  private static boolean mayContinue(InterpretedGrammar language, String text) {
    return !(language.read(text) instanceof Reading.Rejected rejected && rejected.hopeless());
  }

  /**
   * A near miss, for what derivation cannot foresee: ignored endings, lexer modes, merged tokens.
   */
  private static String mutant(String text, Alphabet alphabet, Random random) {
    List<Integer> characters =
        text.codePoints().boxed().collect(Collectors.toCollection(ArrayList::new));
    int place = random.nextInt(characters.size() + 1);
    boolean delete = place < characters.size() && random.nextBoolean();
    if (delete) {
      characters.remove(place);
    }
    if (!delete || random.nextBoolean()) {
      characters.add(
          place, alphabet.characters().get(random.nextInt(alphabet.characters().size())));
    }
    return characters.stream().map(Character::toString).collect(Collectors.joining());
  }
}
