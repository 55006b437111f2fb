package dev.loopless.classroom.texts;

import dev.loopless.classroom.interpret.InterpretedGrammar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  Sentences(InterpretedGrammar language, Lexicon lexicon, Random random) {
    this.lexicon = lexicon;
    this.random = random;
    start = language.startState().stateNumber;
    network = new Network(language.parserNetwork(), lexicon.types());
    sampler = new Sampler(network, start, 0);
  }

  /** The texts that each method gives. */
  List<List<String>> kinds() {
    return List.of(shortest(), everyNesting(), everySpelling(), everyGap(), sampled());
  }

  /** The covering sentences with tokens dropped, doubled, put in and exchanged: a list of each. */
  List<List<String>> nearMisses() {
    List<String> types = lexicon.types().stream().map(Character::toString).toList();
    List<Function<String, Stream<String>>> edits =
        List.of(
            part -> Stream.of(""),
            part -> Stream.of(part + part),
            part ->
                part.length() == 1
                    ? types.stream().flatMap(type -> Stream.of(type + part, part + type))
                    : Stream.empty(),
            part -> part.length() == 1 ? types.stream() : Stream.empty());
    List<String> sentences = share(sampler.cover());
    return edits.stream()
        .map(edit -> share(sentences.stream().flatMap(sentence -> edited(sentence, edit))))
        .map(kind -> kind.stream().map(lexicon::spell).map(this::spaced).toList())
        .toList();
  }

  /** Short sentences with each common spelling of each token, and with each common blank. */
  List<String> wellSpelt() {
    return respelt(Stream::of);
  }

  /** The same with a space inside the token or the blank. */
  List<String> split() {
    return respelt(word -> edited(word, part -> Stream.of(part + " ")));
  }

  /** The same with a character too many or too few. */
  List<String> misspelt(Alphabet alphabet) {
    Function<String, Stream<String>> edit =
        part ->
            Stream.concat(
                Stream.of(""),
                alphabet.texts().stream().flatMap(other -> Stream.of(other + part, part + other)));
    return respelt(word -> edited(word, edit));
  }

  private List<String> respelt(Function<String, Stream<String>> variants) {
    List<String> texts = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    for (Sampler.Passage place : sampler.passages().toList()) {
      if (place.edge() instanceof Network.Emit emit && seen.add(emit.symbol())) {
        String before = lexicon.spaced(place.before());
        String after = lexicon.separator() + spaced(lexicon.spell(place.after()));
        share(Lexicon.common(lexicon.spellings(emit.symbol())).stream().flatMap(variants))
            .forEach(word -> texts.add(before + word + after));
      }
    }
    String sentence = lexicon.spaced(network.shortest(start));
    share(Lexicon.common(lexicon.blanks()).stream().flatMap(variants))
        .forEach(blank -> texts.add(sentence + blank));
    return texts;
  }

  /** A word with each of its parts of one or two symbols edited in turn. */
  private static Stream<String> edited(String word, Function<String, Stream<String>> edit) {
    int[] symbols = word.codePoints().toArray();
    List<String> words = new ArrayList<>();
    for (int from = 0; from < symbols.length; from++) {
      for (int to = from + 1; to <= Math.min(from + 2, symbols.length); to++) {
        String before = new String(symbols, 0, from);
        String after = new String(symbols, to, symbols.length - to);
        edit.apply(new String(symbols, from, to - from))
            .forEach(part -> words.add(before + part + after));
      }
    }
    return words.stream();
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
    return Shares.of(all, MOST_OF_A_KIND, random);
  }
}
