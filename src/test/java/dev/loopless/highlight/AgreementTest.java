package dev.loopless.highlight;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.front.api.Language;
import dev.loopless.g4.LoadedGrammar;
import dev.loopless.highlight.export.Format;
import dev.loopless.highlight.show.Piece;
import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.ScopeMap;
import dev.loopless.lang.Languages;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Vocabulary;
import org.antlr.v4.tool.LexerGrammar;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real engines must give every character the kind that ANTLR's lexer gives it. */
@Tag("toolchain")
class AgreementTest {
  /** Whether Pygments, which sees the whole file, must also follow tokens that are never closed. */
  enum Unclosed {
    FOLLOWED,
    /** Nested tokens and those built with {@code more} are coloured before their end is known. */
    NOT_FOLLOWED
  }

  @ParameterizedTest
  @CsvSource({"MATEXPR, NOT_FOLLOWED", "MATLAB, NOT_FOLLOWED", "UIR, FOLLOWED", "LET, FOLLOWED"})
  void ownLanguages(String id, Unclosed unclosed) throws IOException {
    Language language = Languages.named(id).orElseThrow();
    try (Stream<Path> paths = Files.walk(Path.of("examples"))) {
      List<String> examples =
          paths
              .filter(path -> path.toString().matches(".*\\.(mx|m|uir|let)"))
              .sorted()
              .map(SourceFile::read)
              .filter(file -> Languages.of(file) == language)
              .map(SourceFile::text)
              .toList();
      agree(language.grammar(), examples, 250, unclosed);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Data, FOLLOWED",
    "Query, FOLLOWED",
    "CurlyParser, NOT_FOLLOWED",
    "Markup, NOT_FOLLOWED"
  })
  void otherStyles(String name, Unclosed unclosed) throws IOException {
    agree(
        TestGrammars.read(name + ".g4"),
        List.of(TestGrammars.read(name + ".txt").text()),
        400,
        unclosed);
  }

  /** No generated text here: the export warns that Vim misses some line ends. */
  @Test
  void lineEndsThatChangeTheMode() throws IOException {
    agree(
        TestGrammars.read("Lines.g4"),
        List.of(TestGrammars.read("Lines.txt").text()),
        0,
        Unclosed.FOLLOWED);
  }

  /** With the inferred kinds, which differ between the alternatives of a rule. */
  @ParameterizedTest
  @CsvSource({"Mixed, 200", "Mail, 0"})
  void inferredKinds(String name, int count) throws IOException {
    SourceFile grammar = TestGrammars.read(name + ".g4");
    List<String> written = List.of(TestGrammars.read(name + ".txt").text());
    agree(new Highlighter(grammar, ScopeMap.EMPTY), grammar, written, count, Unclosed.FOLLOWED);
  }

  @Test
  void aModeWithTwoWaysOutEndsAtTheFirst() throws IOException {
    String rules =
        "lexer grammar G; OPEN: '<' -> pushMode(M); W: [a-z]+; S: [ \\n]; mode M;"
            + " A: .*? '>' -> popMode; B: .*? '/' -> popMode;";
    SourceFile grammar = new SourceFile("G.g4", rules);
    ScopeMap scopes = ScopeMap.read(new SourceFile("s.toml", "A = 'string'\nB = 'string'"));
    agree(
        new Highlighter(grammar, scopes), grammar, List.of("<a\nb> c\nd\n"), 0, Unclosed.FOLLOWED);
  }

  /** Pygments drops carriage returns itself, but not for a lexer that another one calls. */
  @ParameterizedTest
  @ValueSource(strings = {"Lines", "Mail", "Mixed"})
  void pygmentsReadsCrLf(String name) throws IOException {
    String lexer = contrasting(TestGrammars.read(name + ".g4")).export(Format.PYGMENTS).text();
    String text = TestGrammars.read(name + ".txt").text();
    List<List<Kind>> kinds =
        Engine.PYGMENTS.colour(lexer, List.of(text, text.replace("\n", "\r\n")));
    assertThat(kinds.get(1)).isEqualTo(kinds.get(0)).doesNotContain(Kind.INVALID);
  }

  /** Grammars of which no format warns. Set LOOPLESS_GRAMMARS to try more of them. */
  static Stream<String> randomGrammars() {
    return Stream.generate(new RandomGrammars(1)::next)
        .filter(text -> isExact(contrasting(new SourceFile("Random.g4", text))))
        .limit(Long.parseLong(System.getenv().getOrDefault("LOOPLESS_GRAMMARS", "6")));
  }

  @ParameterizedTest
  @MethodSource
  void randomGrammars(String text) throws IOException {
    agree(new SourceFile("Random.g4", text), List.of(), 150, Unclosed.FOLLOWED);
  }

  private static boolean isExact(Highlighter highlighter) {
    return Stream.of(Format.values())
        .allMatch(format -> highlighter.export(format).warnings().isEmpty());
  }

  private static void agree(SourceFile grammar, List<String> written, int count, Unclosed unclosed)
      throws IOException {
    agree(contrasting(grammar), grammar, written, count, unclosed);
  }

  private static void agree(
      Highlighter highlighter,
      SourceFile grammar,
      List<String> written,
      int count,
      Unclosed unclosed)
      throws IOException {
    TokenSequences sequences = new TokenSequences(LoadedGrammar.load(grammar).lexer(), 1);
    List<String> generated =
        Stream.generate(sequences::next)
            .limit(count)
            .sorted(Comparator.comparingInt(String::length))
            .toList();
    List<String> settled = generated.stream().filter(sequences::isSettled).toList();
    for (Engine engine : Engine.values()) {
      List<String> samples = new ArrayList<>(written);
      samples.addAll(
          engine == Engine.PYGMENTS && unclosed == Unclosed.FOLLOWED ? generated : settled);
      List<List<Kind>> actual = engine.colour(highlighter.export(engine.format).text(), samples);
      assertThat(actual).isNotEmpty().hasSameSizeAs(samples);
      for (int i = 0; i < samples.size(); i++) {
        assertThat(letters(actual.get(i)))
            .as("%s on %s", engine, samples.get(i).replace('\n', '¶'))
            .isEqualTo(letters(expected(highlighter, samples.get(i))));
      }
    }
  }

  /** Gives the token types the valid kinds in turn, so that a wrong boundary or rule shows. */
  private static Highlighter contrasting(SourceFile grammar) {
    LexerGrammar lexer = LoadedGrammar.load(grammar).lexer();
    Vocabulary vocabulary = lexer.getVocabulary();
    List<Kind> kinds = Stream.of(Kind.values()).filter(kind -> kind != Kind.INVALID).toList();
    List<ScopeMap.Entry> entries =
        IntStream.rangeClosed(1, vocabulary.getMaxTokenType())
            .mapToObj(
                type ->
                    new ScopeMap.Entry(
                        vocabulary.getDisplayName(type),
                        kinds.get(type % kinds.size()),
                        new Span(grammar, 0, 0)))
            .toList();
    return new Highlighter(grammar, new ScopeMap(entries, List.of()));
  }

  /** One letter for each kind, so that a difference is easy to find. */
  private static String letters(List<Kind> kinds) {
    List<Kind> all = List.of(Kind.values());
    return kinds.stream()
        .map(kind -> Character.toString('a' + all.indexOf(kind)))
        .collect(joining());
  }

  private static List<Kind> expected(Highlighter highlighter, String sample) {
    List<Kind> kinds = new ArrayList<>();
    for (Piece piece : highlighter.scan(new SourceFile("sample", sample))) {
      piece.span().text().codePoints().filter(c -> c != '\n').forEach(c -> kinds.add(piece.kind()));
    }
    return kinds;
  }
}
