package dev.loopless.highlight;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.ScopeMap;
import dev.loopless.lang.let.Let;
import dev.loopless.lang.matexpr.Matexpr;
import dev.loopless.lang.matlab.Matlab;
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
          PLAIN       ¦ TEXT: .;
          PLAIN       ¦ K: [a-z ]+;
          IDENTIFIER  ¦ STRING: [a-z]+;
          NUMBER      ¦ INTEGERLITERAL: '&' [0-9]+;
          NUMBER      ¦ UnknownUnit: [0-9]+ [a-z]+;
          STRING      ¦ K: '#' ~[#]* '#';
          TYPE        ¦ IntType: 'i' [0-9]+;
          DIRECTIVE   ¦ K: '<!' .*? '>';
          """)
  void infersFromNameAndShape(Kind kind, String rule) {
    SourceFile grammar = new SourceFile("G.g4", "lexer grammar G; " + rule);
    assertThat(new Highlighter(grammar, ScopeMap.EMPTY).kind(1)).isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
          H: '#' ([a-z] | '\\\\' ~[\\n])+;                ¦ #ccc #\\?     ¦ #ccc:identifier #\\?:identifier
          A: [a-z]+ | '"' ~'"'* '"';                     ¦ a "b"        ¦ a:identifier "b":string
          L: '@' N; fragment N: [a-z]+ | '`' ~'`'+ '`';  ¦ @bar         ¦ @bar:identifier
          E: [\\n]+ | ';' | '/*' .*? '*/';                ¦ ; /* a */    ¦ ;:punctuation /* a */:comment
          X: '/' | '//' ~[\\n]*;                          ¦ / // a       ¦ /:operator // a:comment
          AND: 'and' | '&&';                             ¦ and &&       ¦ and:keyword &&:operator
          L: N | 'null' | '"' .*? '"'; fragment N: [0-9]+; ¦ 1 null "2" ¦ 1:number null:constant "2":string
          NUMBER: [0-9]+ | 'inf';                        ¦ 1 inf        ¦ 1:number inf:number
          NAME: [a-z]+ | '`' .*? '`';                    ¦ a `b`        ¦ a:identifier `b`:identifier
          W: [a-z_] [a-z0-9_']*;                         ¦ _ a' a''     ¦ _:identifier a':identifier a'':identifier
          NL: '\\n'; C: '#' ~[\\n]* -> type(NL);           ¦ # a          ¦ # a:comment
          ID: 'x'+; SOFT: 'if' -> type(ID);              ¦ if           ¦ if:identifier
          """)
  void infersEachAlternativeOnItsOwn(String rules, String text, String expected) {
    SourceFile grammar = new SourceFile("G.g4", "lexer grammar G; " + rules + " S: ' ' -> skip;");
    assertThat(kinds(new Highlighter(grammar, ScopeMap.EMPTY), text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
          extensions = ["f"]          ¦ call x   ¦ call x:comment
          NOTE = "off"                ¦ call x   ¦ call:identifier x:identifier
          false-predicates = ["NOTE"] ¦ call ! x ¦ call:identifier ! x:comment
          "'if'" = "off"              ¦ if       ¦ if:identifier
          SOFT = "function"           ¦ of x     ¦ of:function x:identifier
          ID = "type"                 ¦ of x     ¦ of:type x:type
          SIGIL = "directive"         ¦ %$x $1   ¦ %:identifier $:directive x:identifier $:directive 1:number
          """)
  void followsAScopeMap(String map, String text, String expected) {
    String grammar =
        """
        lexer grammar G;
        NOTE: ('!' | {atLineStart()}? 'c') ~[\\n]* -> skip;
        IF: 'if'; SOFT: 'of' -> type(ID); ID: [a-z]+; N: [0-9]+;
        SIGIL: '$' -> more; OTHER: '%' -> more; S: ' ' -> skip;
        """;
    ScopeMap scopes = ScopeMap.read(new SourceFile("s.toml", map));
    assertThat(kinds(new Highlighter(new SourceFile("G.g4", grammar), scopes), text))
        .isEqualTo(expected);
  }

  @Test
  void aGrammarThatInsistsOnCrLfGetsIt() {
    Highlighter mail = new Highlighter(TestGrammars.read("Mail.g4"), ScopeMap.EMPTY);
    assertThat(kinds(mail, "To: 😀 a\n# b\r\n\nCc"))
        .isEqualTo("To:identifier ::punctuation # b\n:comment Cc:identifier");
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

  @Test
  void tellsMatlabsQuotesFromItsTransposes() {
    assertThat(kinds(Matlab.LANGUAGE.highlighter(), "[a' 'b''%' c.' f(2')'] % d'"))
        .isEqualTo(
            "[:punctuation a':identifier 'b''%':string c:identifier .':operator f:identifier (:punctuation 2':number )':punctuation ]:punctuation % d':comment");
  }

  private static String kinds(Highlighter highlighter, String text) {
    return highlighter.scan(new SourceFile("text", text)).stream()
        .filter(piece -> piece.kind() != Kind.PLAIN)
        .map(piece -> piece.span().text() + ":" + piece.kind().label())
        .collect(joining(" "));
  }
}
