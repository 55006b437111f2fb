package dev.loopless.highlight;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.ScopeMap;
import dev.loopless.lang.let.Let;
import dev.loopless.lang.matexpr.Matexpr;
import dev.loopless.lang.uir.Uir;
import dev.loopless.source.SourceFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
          KEYWORD     ¦ STRING: 'string';
          KEYWORD     ¦ K: [sS] [eE] [tT];
          KEYWORD     ¦ K: 'group' [ \\t]+ 'by';
          KEYWORD     ¦ K: 'int32' | 'float';
          CONSTANT    ¦ K: 'True' | 'False';
          DIRECTIVE   ¦ K: '#include';
          DIRECTIVE   ¦ PRAGMA: '#' ~[\\n]*;
          OPERATOR    ¦ COMMENT_SIGN: '<<=' | [+*];
          OPERATOR    ¦ K: '::';
          PUNCTUATION ¦ K: [()];
          NUMBER      ¦ K: '-'? [0-9]+ ('.' [0-9]+)?;
          NUMBER      ¦ HexLiteral: '$' [0-9a-f]+;
          STRING      ¦ K: 'r'? '"' ~["]* '"';
          STRING      ¦ K: '[[' .*? ']]';
          IDENTIFIER  ¦ K: [\\p{L}] [\\p{L}0-9]*;
          IDENTIFIER  ¦ QuotedIdentifier: '`' ~[`]* '`';
          COMMENT     ¦ K: '(*' .*? '*)';
          COMMENT     ¦ K: '\\'' ~[\\n]* -> skip;
          PLAIN       ¦ K: [\\p{Zs}\\r\\n]+;
          PLAIN       ¦ K: ~[,\\n]+;
          INVALID     ¦ K: .;
          """)
  void infersFromNameAndShape(Kind kind, String rule) {
    SourceFile grammar = new SourceFile("G.g4", "lexer grammar G; " + rule);
    assertThat(new Highlighter(grammar, ScopeMap.EMPTY).kind(1)).isEqualTo(kind);
  }

  @Test
  void seesStringsThatAreModes() {
    Highlighter curly = new Highlighter(TestGrammars.read("CurlyParser.g4"), ScopeMap.EMPTY);
    assertThat(kinds(curly, "\"a\\n${b}\" `c` #define x\n"))
        .isEqualTo(
            "\":string a:string \\n:escape ${:punctuation b:identifier }:punctuation \":string `c`:string #:operator define:keyword");
  }

  @Test
  void givesOurLanguagesTheirKinds() {
    assertThat(kinds(Matexpr.LANGUAGE.highlighter(), "if θ′ .≤ 2e3 #= #= =# =# A' \"s\" @assert $"))
        .isEqualTo(
            "if:keyword θ′:identifier .≤:operator 2e3:number #= #= =# =#:comment A:identifier ':operator \"s\":string @assert:directive $:invalid");
    assertThat(kinds(Uir.LANGUAGE.highlighter(), "%a = const dtype=f32 -1.5 # b"))
        .isEqualTo(
            "%a:identifier =:operator const:keyword dtype:attribute =:operator f32:type -1.5:number # b:comment");
    assertThat(kinds(Let.LANGUAGE.highlighter(), "let lets = print(true)"))
        .isEqualTo(
            "let:keyword lets:identifier =:operator print:function (:punctuation true:constant ):punctuation");
  }

  private static String kinds(Highlighter highlighter, String text) {
    return highlighter.scan(new SourceFile("text", text)).stream()
        .filter(piece -> piece.kind() != Kind.PLAIN)
        .map(piece -> piece.span().text() + ":" + piece.kind().label())
        .collect(joining(" "));
  }
}
