package dev.loopless.classroom.texts;

import dev.loopless.classroom.interpret.InterpretedGrammar;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Every loop and recursion of one grammar, in its parser and in its lexer, as whole texts.
 *
 * @param nearest each in the shortest text that has it
 * @param elsewhere the same in the other places where they can stand
 * @param times how often each must be taken to pass any cap in the other grammar
 */
public record Repetitions(List<Repetition> nearest, List<Repetition> elsewhere, int times) {
  /** Where {@code times} is this high, a cap may be higher still. */
  public static final int MOST_TIMES = FiniteRun.MOST;

  /** A grammar with more places than these gets a random share of them. */
  private static final int MOST_PARSER_PLACES = 400;

  private static final int MOST_LEXER_PLACES = 150;

  /** Of the texts that a lexer skips, so many are repeated. */
  private static final int BLANKS = 4;

  /** How often a repetition must be taken to pass any cap in a grammar. */
  public static int timesToPassCaps(InterpretedGrammar language) {
    return FiniteRun.longest(language, Alphabet.withEdges(language.lexerNetwork())) + 2;
  }

  public List<Repetition> all() {
    return Stream.concat(nearest.stream(), elsewhere.stream()).toList();
  }

  static Repetitions of(
      InterpretedGrammar language, Lexicon lexicon, Alphabet alphabet, int times, Random random) {
    Network network = new Network(language.parserNetwork(), lexicon.types());
    int start = language.startState().stateNumber;
    Cycles cycles = new Cycles(network, start);
    Set<Repetition> nearest = new LinkedHashSet<>();
    cycles.nearest().map(words -> words.map(lexicon::spaced)).forEach(nearest::add);
    List<Sampler.Passage> tokens =
        new Sampler(network, start, 0)
            .passages()
            .filter(passage -> passage.edge() instanceof Network.Emit)
            .toList();
    List<Repetition> lexical = new ArrayList<>();
    for (Repetition word : ofTokens(language, lexicon, alphabet)) {
      List<Repetition> places = places(word, tokens, lexicon).limit(MOST_LEXER_PLACES).toList();
      places.stream().limit(1).forEach(nearest::add);
      lexical.addAll(places);
    }
    Stream<Repetition> phrases = cycles.belowEveryCall().map(words -> words.map(lexicon::spaced));
    return new Repetitions(
        List.copyOf(nearest),
        Stream.concat(
                Shares.of(others(phrases, nearest), MOST_PARSER_PLACES, random).stream(),
                Shares.of(others(lexical.stream(), nearest), MOST_LEXER_PLACES, random).stream())
            .toList(),
        times);
  }

  private static Stream<Repetition> others(Stream<Repetition> all, Set<Repetition> known) {
    return all.distinct().filter(each -> !known.contains(each));
  }

  /** The cycles of the lexer's rules, and the loop in which a lexer skips blank after blank. */
  private static List<Repetition> ofTokens(
      InterpretedGrammar language, Lexicon lexicon, Alphabet alphabet) {
    Network network = new Network(language.lexerNetwork(), alphabet.characters());
    return Stream.concat(
            language.lexerNetwork().modeToStartState.stream()
                .flatMap(mode -> new Cycles(network, mode.stateNumber).nearest()),
            lexicon.blanks().stream()
                .limit(BLANKS)
                .map(blank -> new Repetition("", blank, "", "", "")))
        .toList();
  }

  /** A token in each place that takes it, or a blank before and after each token. */
  private static Stream<Repetition> places(
      Repetition word, List<Sampler.Passage> tokens, Lexicon lexicon) {
    return lexicon
        .readings(word.taken(2))
        .flatMap(types -> tokens.stream().flatMap(place -> at(place, word, types, lexicon)));
  }

  private static Stream<Repetition> at(
      Sampler.Passage place, Repetition word, List<Integer> types, Lexicon lexicon) {
    int type = ((Network.Emit) place.edge()).symbol();
    if (!types.isEmpty() && !types.equals(List.of(type))) {
      return Stream.empty();
    }
    String before = lexicon.spaced(place.before());
    String token = lexicon.spaced(Character.toString(type));
    String after = lexicon.spaced(place.after());
    return types.isEmpty()
        ? Stream.of(word.between(before + token, after), word.between(before, token + after))
        : Stream.of(word.between(before, lexicon.separator() + after));
  }
}
