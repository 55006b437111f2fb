package dev.loopless.classroom.texts;

import dev.loopless.classroom.interpret.Language;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.atn.ATN;

/** Texts written from one grammar. Each method probes one way in which another might differ. */
final class Sentences {
  private static final int ENUMERATED = 1500;

  /** How many random sentences to draw of each size. */
  private record Draw(int count, int size) {}

  private static final List<Draw> DRAWS =
      List.of(new Draw(1200, 10), new Draw(300, 25), new Draw(24, 80));

  /** The most texts of each systematic kind. A grammar with more gets a random share of them. */
  private static final int MOST_OF_A_KIND = 2500;

  private final Lexicon lexicon;
  private final Network network;
  private final Sampler sampler;
  private final Random random;
  private final int start;

  Sentences(Language language, Lexicon lexicon, Random random) {
    this.lexicon = lexicon;
    this.random = random;
    ATN atn = language.parserNetwork();
    start = atn.ruleToStartState[language.rules().indexOf(language.startRule())].stateNumber;
    network = new Network(atn, lexicon.types());
    sampler = new Sampler(network, start, 0);
  }

  List<String> texts() {
    return Stream.of(shortest(), everyNesting(), everySpelling(), everyGap(), sampled())
        .flatMap(List::stream)
        .toList();
  }

  /** The shortest sentences and one for each edge of the grammar, with and without spaces. */
  private List<String> shortest() {
    return Stream.concat(
            Enumerator.words(network, start, ENUMERATED).stream(), share(sampler.cover()).stream())
        .map(lexicon::spell)
        .flatMap(tokens -> Stream.of(String.join("", tokens), spaced(tokens)))
        .toList();
  }

  /** Each alternative of each rule, in each place where it can stand, two levels deep. */
  private List<String> everyNesting() {
    return share(new Sampler(network, start, 2).cover()).stream()
        .map(lexicon::spell)
        .map(this::spaced)
        .toList();
  }

  /** Each token in all of its spellings at one place, and in the common ones at every place. */
  private List<String> everySpelling() {
    List<Sampler.Passage> places =
        share(sampler.passages().filter(each -> each.edge() instanceof Network.Emit));
    Set<Integer> seen = new HashSet<>();
    List<String> texts = new ArrayList<>();
    for (Sampler.Passage place : places) {
      int type = ((Network.Emit) place.edge()).symbol();
      List<String> all = lexicon.spellings(type);
      for (String spelling : seen.add(type) ? all : Lexicon.common(all)) {
        texts.add(
            spaced(
                Stream.of(
                        lexicon.spell(place.before()),
                        List.of(spelling),
                        lexicon.spell(place.after()))
                    .flatMap(List::stream)
                    .toList()));
      }
    }
    return texts;
  }

  /** Each gap of the covering sentences, closed or filled with other white space or a comment. */
  private List<String> everyGap() {
    List<String> fillings = new ArrayList<>(Lexicon.common(lexicon.blanks()));
    fillings.add("");
    List<List<String>> sentences = share(sampler.cover()).stream().map(lexicon::spell).toList();
    List<String> texts =
        new ArrayList<>(share(sentences.stream().flatMap(tokens -> filled(tokens, fillings))));
    sentences.stream()
        .limit(1)
        .flatMap(tokens -> filled(tokens, lexicon.blanks()))
        .limit(MOST_OF_A_KIND)
        .forEach(texts::add);
    return texts;
  }

  private Stream<String> filled(List<String> tokens, List<String> fillings) {
    return IntStream.rangeClosed(0, tokens.size())
        .boxed()
        .flatMap(
            gap -> {
              String before = spaced(tokens.subList(0, gap));
              String after = spaced(tokens.subList(gap, tokens.size()));
              return fillings.stream().map(filling -> before + filling + after);
            });
  }

  /** Random sentences, half of them plainly written and half in random spellings and spacing. */
  private List<String> sampled() {
    return DRAWS.stream()
        .flatMap(draw -> sampler.samples(draw.count(), draw.size(), random).stream())
        .map(sentence -> random.nextBoolean() ? spaced(lexicon.spell(sentence)) : varied(sentence))
        .toList();
  }

  private String varied(String sentence) {
    StringBuilder text = new StringBuilder(gap());
    sentence.codePoints().forEach(type -> text.append(any(lexicon.spellings(type))).append(gap()));
    return text.toString();
  }

  private String gap() {
    return switch (lexicon.blanks().isEmpty() ? 0 : random.nextInt(8)) {
      case 0, 1, 2 -> "";
      case 3 -> any(lexicon.blanks());
      default -> lexicon.separator();
    };
  }

  private String any(List<String> spellings) {
    List<String> choices = random.nextInt(4) == 0 ? spellings : Lexicon.common(spellings);
    return choices.get(random.nextInt(choices.size()));
  }

  private String spaced(List<String> tokens) {
    return String.join(lexicon.separator(), tokens);
  }

  private <T> List<T> share(Stream<T> all) {
    List<T> items =
        all.limit(10L * MOST_OF_A_KIND).collect(Collectors.toCollection(ArrayList::new));
    if (items.size() <= MOST_OF_A_KIND) {
      return items;
    }
    Collections.shuffle(items, random);
    return items.subList(0, MOST_OF_A_KIND);
  }
}
