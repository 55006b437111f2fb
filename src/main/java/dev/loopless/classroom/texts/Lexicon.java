package dev.loopless.classroom.texts;

import dev.loopless.classroom.interpret.InterpretedGrammar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.atn.ATN;

/**
 * Ways to write each token of one language. They are drawn from the lexer rules of <em>both</em>
 * languages, so that one grammar's keywords are tried as the other's names.
 */
final class Lexicon {
  private static final int ENUMERATED_PER_RULE = 200;
  private static final int SAMPLED_PER_RULE = 60;
  private static final int SAMPLE_SIZE = 40;

  /** Of the spellings of a token, so many count as the common ones. */
  private static final int COMMON = 16;

  private final Map<Integer, List<String>> spellings = new TreeMap<>();
  private final List<String> blanks = new ArrayList<>();

  private final InterpretedGrammar language;

  /** The lexer itself sorts the candidates, which settles priorities, skips and type commands. */
  Lexicon(InterpretedGrammar language, Collection<String> candidates) {
    this.language = language;
    for (String candidate : candidates) {
      if (!candidate.isEmpty()) {
        readings(candidate).forEach(types -> file(candidate, types));
      }
    }
    // A space is the plainest way to keep two tokens apart.
    if (blanks.remove(" ")) {
      blanks.add(0, " ");
    }
  }

  /** Words of all lexer rules. The shortest word of each rule comes before any other. */
  static Set<String> candidates(
      List<InterpretedGrammar> languages, Alphabet alphabet, Random random) {
    Set<String> shortest = new LinkedHashSet<>();
    List<String> others = new ArrayList<>(alphabet.texts());
    for (InterpretedGrammar language : languages) {
      ATN atn = language.lexerNetwork();
      Network network = new Network(atn, alphabet.characters());
      List<Integer> rules =
          atn.modeToStartState.stream()
              .flatMap(mode -> Stream.of(mode.getTransitions()))
              .map(entry -> entry.target.stateNumber)
              .toList();
      for (int rule : rules) {
        Sampler sampler = new Sampler(network, rule, 1);
        shortest.add(network.shortest(rule));
        others.addAll(Enumerator.words(network, rule, ENUMERATED_PER_RULE));
        sampler.cover().forEach(others::add);
        others.addAll(sampler.samples(SAMPLED_PER_RULE, SAMPLE_SIZE, random));
      }
    }
    others.sort(Comparator.comparingInt(String::length));
    shortest.addAll(others);
    return shortest;
  }

  /** The token types of a word, in each mode where the lexer can read it. */
  Stream<List<Integer>> readings(String word) {
    return IntStream.range(0, language.lexerNetwork().modeToStartState.size())
        .boxed()
        .flatMap(mode -> language.tokenTypes(word, mode).stream());
  }

  private void file(String word, List<Integer> types) {
    if (types.isEmpty()) {
      blanks.add(word);
    } else if (types.size() == 1) {
      spellings.computeIfAbsent(types.get(0), type -> new ArrayList<>()).add(word);
    }
  }

  /** The token types that can be written at all. */
  List<Integer> types() {
    return List.copyOf(spellings.keySet());
  }

  List<String> spellings(int type) {
    return spellings.getOrDefault(type, List.of());
  }

  /** Texts that the parser never sees, such as white space and comments. */
  List<String> blanks() {
    return blanks;
  }

  static List<String> common(List<String> spellings) {
    return spellings.subList(0, Math.min(COMMON, spellings.size()));
  }

  /** The plainest spelling of each token of a sentence. */
  List<String> spell(String sentence) {
    return sentence.codePoints().mapToObj(type -> spellings(type).get(0)).toList();
  }

  /** A part of a sentence, spelt so that another part can follow it. */
  String spaced(String sentence) {
    return spell(sentence).stream().map(token -> token + separator()).collect(Collectors.joining());
  }

  /** What keeps two tokens apart, if anything does. */
  String separator() {
    return blanks.isEmpty() ? "" : blanks.get(0);
  }
}
