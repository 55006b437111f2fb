package dev.loopless.g4;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadedGrammarTest {
  @Test
  void findsTheLexerOfASplitGrammarAndItsImports(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("Digits.g4"), "\uFEFFlexer grammar Digits;\r\nINT: [0-9]+;");
    Files.writeString(
        folder.resolve("L.g4"),
        "lexer grammar L; options { language = Nowhere; } import Digits; PLUS: '+' {crash();};");
    Path parser = folder.resolve("P.g4");
    Files.writeString(parser, "parser grammar P; options { tokenVocab = L; } sum: INT '+' INT;");

    LoadedGrammar loaded = LoadedGrammar.load(SourceFile.read(parser));

    assertThat(loaded.warnings()).isEmpty();
    assertThat(loaded.lexer().createLexerInterpreter(CharStreams.fromString("12+")).getAllTokens())
        .extracting(Token::getType)
        .containsExactly(
            loaded.grammar().getTokenType("INT"), loaded.grammar().getTokenType("'+'"));
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("Digits.g4", "L.g4", "P.g4");
  }

  @Test
  void keepsWarnings() {
    assertThat(LoadedGrammar.load(new SourceFile("G.g4", "grammar G; s: A B; A: 'a';")).warnings())
        .singleElement()
        .satisfies(warning -> assertThat(warning.span().text()).isEqualTo("B"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          grammar G; /*😀*/ s: missing; A: 'a';              | G.g4:1:21: error:
          grammar G; s: A A: 'a';                            | G.g4:1:1
          grammar G; import Gone; s: 'a';                    | G.g4:1:19: error: cannot find grammar Gone
          parser grammar G; s: A;                            | G.g4:1:16: error: grammar G has no lexer rules
          lexer grammar G; A: A 'a';                         | G.g4:1:
          ""                                                 | G.g4:1:1: error:
          """)
  void locatesErrors(String text, String start) {
    assertThatThrownBy(() -> LoadedGrammar.load(new SourceFile("G.g4", text)))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageStartingWith(start);
  }
}
