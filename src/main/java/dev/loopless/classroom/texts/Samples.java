package dev.loopless.classroom.texts;

import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.interpret.Reading;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Texts for checking grammars that are not known yet. What such a grammar wrongly accepts cannot be
 * derived from it, so near misses of the right sentences stand in.
 */
public final class Samples {
  private static final long SEED = 1;
  private static final int LONGEST = 200;

  /** How often each loop and recursion is taken. */
  private static final List<Integer> TIMES = List.of(2, 3, 12);

  /** How many texts to keep of each kind, and with each verdict. */
  private static final int MOST_OF_A_KIND = 300;

  /** A lexer may read a repetition otherwise than it was derived, so it is tried this often. */
  private static final List<Integer> TRIED_TIMES = List.of(3, 6, 13);

  private Samples() {}

  /** The loops and recursions whose texts stay in the language. */
  public static List<Repetition> repetitions(InterpretedGrammar language) {
    Random random = new Random(SEED);
    Alphabet alphabet = Alphabet.withEdges(language.lexerNetwork());
    Lexicon lexicon =
        new Lexicon(language, Lexicon.candidates(List.of(language), alphabet, random));
    return Repetitions.of(language, lexicon, alphabet, 0, random).all().stream()
        .filter(
            repetition ->
                TRIED_TIMES.stream()
                    .map(times -> Alphabet.withWholeLineEnds(repetition.taken(times)))
                    .allMatch(text -> language.read(text) instanceof Reading.Accepted))
        .toList();
  }

  /** Shortest first, with the given examples among them. */
  public static List<String> of(InterpretedGrammar language, List<String> examples) {
    Random random = new Random(SEED);
    Alphabet alphabet = Alphabet.withEdges(language.lexerNetwork());
    Set<String> words = Lexicon.candidates(List.of(language), alphabet, random);
    Lexicon lexicon = new Lexicon(language, words);
    Sentences sentences = new Sentences(language, lexicon, random);
    List<List<String>> kinds = new ArrayList<>(sentences.kinds());
    kinds.addAll(sentences.nearMisses());
    kinds.addAll(List.of(sentences.wellSpelt(), sentences.split(), sentences.misspelt(alphabet)));

    kinds.add(
        Repetitions.of(language, lexicon, alphabet, 0, random).nearest().stream()
            .flatMap(repetition -> TIMES.stream().map(repetition::taken))
            .toList());
    Set<String> texts = new LinkedHashSet<>(examples);
    texts.add("");
    for (List<String> kind : kinds) {
      kind.stream()
          .filter(text -> text.length() <= LONGEST)
          .map(Alphabet::withWholeLineEnds)
          .distinct()
          .sorted(Comparator.comparingInt(String::length))
          .collect(
              Collectors.partitioningBy(text -> language.read(text) instanceof Reading.Accepted))
          .values()
          .forEach(alike -> texts.addAll(thinned(alike, random)));
    }
    return texts.stream().sorted(Comparator.comparingInt(String::length)).toList();
  }

  /** The shortest texts, which make the best feedback, and a random share of the rest. */
  private static List<String> thinned(List<String> texts, Random random) {
    List<String> kept = new ArrayList<>(texts);
    if (kept.size() > MOST_OF_A_KIND) {
      Collections.shuffle(kept.subList(MOST_OF_A_KIND / 3, kept.size()), random);
    }
    return kept.subList(0, Math.min(MOST_OF_A_KIND, kept.size()));
  }
}
