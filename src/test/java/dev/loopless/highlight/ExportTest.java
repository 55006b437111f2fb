package dev.loopless.highlight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.loopless.front.api.Language;
import dev.loopless.g4.LoadedGrammar;
import dev.loopless.highlight.export.Format;
import dev.loopless.highlight.show.Piece;
import dev.loopless.highlight.token.ScopeMap;
import dev.loopless.lang.let.Let;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

/** What can be checked of an export without its engine. {@link AgreementTest} runs the engines. */
class ExportTest {
  @ParameterizedTest
  @EnumSource
  void followsTheGrammar(Format format) {
    String grammar = Let.LANGUAGE.grammar().text();
    String extended = grammar.replace("\nNAME", "\nLOOP : 'repeat' | 'until' ;\nNAME");

    assertThat(export(grammar, format).text()).doesNotContain("repeat");
    assertThat(export(extended, format).text()).contains("repeat", "until");
  }

  @ParameterizedTest
  @FieldSource("dev.loopless.lang.Languages#ALL")
  void ourLanguagesNeedNoWarning(Language language) {
    Highlighter highlighter = language.highlighter();
    for (Format format : Format.values()) {
      assertThat(highlighter.export(format).warnings()).isEmpty();
    }
  }

  /** Within a line, Java's engine reads Oniguruma's patterns alike. */
  @Test
  void theFirstPatternThatMatchesIsTheLongestMatch() {
    SourceFile grammar = TestGrammars.read("Query.g4");
    Highlighter highlighter = new Highlighter(grammar, ScopeMap.EMPTY);
    JsonObject definition =
        JsonParser.parseString(highlighter.export(Format.TEXTMATE).text()).getAsJsonObject();
    List<Pattern> patterns =
        definition.getAsJsonArray("patterns").asList().stream()
            .map(JsonElement::getAsJsonObject)
            .filter(rule -> rule.has("match"))
            .map(rule -> Pattern.compile(rule.get("match").getAsString()))
            .toList();
    TokenSequences sequences = new TokenSequences(LoadedGrammar.load(grammar).lexer(), 2);

    for (String text : Stream.generate(sequences::next).limit(100).toList()) {
      String line = text.replace('\n', ' ') + "\n";
      int at = 0;
      for (Piece piece : highlighter.scan(new SourceFile("line", line))) {
        String rest = line.substring(at);
        assertThat(
                patterns.stream()
                    .map(p -> p.matcher(rest))
                    .filter(Matcher::lookingAt)
                    .map(Matcher::group)
                    .findFirst())
            .as(rest)
            .contains(piece.span().text());
        at += piece.span().text().length();
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
          PYGMENTS ¦ has a predicate                ¦ X: F; fragment F: {ready()}? 'x';
          PYGMENTS ¦ has an action                  ¦ X: 'x' {System.exit(1);};
          PYGMENTS ¦ recurses outside a loop        ¦ X: '(' X? ')';
          PYGMENTS ¦ can match no text              ¦ X: 'x'*;
          PYGMENTS ¦ is left out: it is too complex ¦ X: [ab]* 'a' F F F F F F; fragment F: [ab][ab][ab][ab][ab];
          PYGMENTS ¦ starts tokens of several kinds ¦ X: '$' -> more; N: [0-9]+; K: 'if';
          TEXTMATE ¦ is left out: this format       ¦ X: 'x' EOF;
          TEXTMATE ¦ is taken to go on              ¦ X: 'end' [ \\n]+ 'if';
          TEXTMATE ¦ is not followed over a line    ¦ X: [a-z]+ [ \\n]* ':';
          TEXTMATE ¦ can look like STRING           ¦ STRING: '<' ~[>!]* '>'; X: '<' ~[>!]* '!' -> skip;
          TEXTMATE ¦ nests in a way                 ¦ X: '(' -> pushMode(DEFAULT_MODE); Y: ']' -> popMode, popMode;
          TEXTMATE ¦ is not followed over a line    ¦ A: .*? 'end' -> popMode; X: .*? 'stop' -> popMode;
          VIM      ¦ starts with a line end         ¦ X: '\\n' -> pushMode(M); Z: 'z' -> mode(M); mode M; Y: 'y' -> popMode;
          """)
  void namesWhatItCannotTranslate(Format format, String warning, String rules) {
    assertThat(export("lexer grammar G; " + rules, format).warnings())
        .extracting(Diagnostic::message)
        .anySatisfy(message -> assertThat(message).startsWith("rule X " + warning));
  }

  @Test
  void keepsTheOtherRulesWhenOneIsTooComplex() {
    StringBuilder grammar =
        new StringBuilder("lexer grammar G; K: 'while'; X: F0; fragment F40: 'a';");
    for (int i = 0; i < 40; i++) {
      grammar.append("fragment F" + i + ": F" + (i + 1) + " F" + (i + 1) + ";");
    }
    Highlighter.Export export = export(grammar.toString(), Format.VIM);

    assertThat(export.text()).contains("while");
    assertThat(export.warnings())
        .singleElement()
        .satisfies(w -> assertThat(w.span().text()).isEqualTo("X"));
  }

  /** As in CSS, where a letter may be an escape that ends in white space. */
  @Test
  void exportsKeywordsThatALineEndCanBreakAnywhere() {
    StringBuilder grammar = new StringBuilder("lexer grammar G; fragment END: [ \\n]?;");
    for (char letter = 'a'; letter <= 'z'; letter++) {
      grammar.append("fragment %C: '%<c' | '\\\\%d' END;".formatted(letter, (int) letter));
    }
    for (String word :
        "import media supports keyframes viewport namespace charset property".split(" ", -1)) {
      grammar.append("K" + word + ": " + word.toUpperCase(Locale.ROOT).replace("", " ") + ";");
    }
    grammar.append("WORD: ([a-z] | '\\\\' [0-9]+ END)+; NOTE: '/*' .*? '*/';");
    Highlighter.Export export = export(grammar.toString(), Format.TEXTMATE);

    assertThat(export.text()).hasSizeLessThan(50_000).contains("\"begin\"");
    assertThat(export.warnings())
        .extracting(Diagnostic::message)
        .anyMatch(message -> message.startsWith("rule Kmedia is not followed over a line end"))
        .noneMatch(message -> message.contains("NOTE"));
  }

  @Test
  void aRefusalNamesTheCostliestRule() {
    StringBuilder grammar =
        new StringBuilder("lexer grammar G; K: 'k'; fragment F: [ab][ab][ab][ab][ab];");
    for (int i = 0; i < 15; i++) {
      grammar.append("X" + i + ": [ab]* 'a' F F F F F F;");
    }
    assertThatThrownBy(() -> export(grammar.toString(), Format.VIM))
        .hasMessageMatching("(?s).*too complex to highlight; rule X\\d+ takes the most work.*");
  }

  private static Highlighter.Export export(String grammar, Format format) {
    return new Highlighter(new SourceFile("G.g4", grammar), ScopeMap.EMPTY).export(format);
  }
}
