package dev.loopless.highlight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HighlightCommandTest {
  private static final Path DATA = TestGrammars.path("Data.g4");

  @TempDir Path folder;

  @Test
  void escapesHtml() throws IOException {
    Cli shown =
        Cli.run(
            "highlight", "show", write("<b>.let", "1 # </pre><script>&\n<"), "--format", "html");

    assertThat(shown.out())
        .contains("&lt;b&gt;.let</title>")
        .contains(
            "<span class=\"number\">1</span> <span class=\"comment\"># &lt;/pre&gt;&lt;script&gt;&amp;</span>\n<span class=\"invalid\">&lt;</span>");
  }

  @Test
  void coloursEachLineOfATerminalAndPassesNoEscapeOn() throws IOException {
    Cli shown = Cli.run("highlight", "show", write("a.mx", "\uFEFF#= \033[2J\r\n=# x"));

    assertThat(shown)
        .isEqualTo(new Cli(0, "\033[3;90m#= \uFFFD[2J\033[0m\n\033[3;90m=#\033[0m x", ""));
  }

  @Test
  void showsAllOfAFileThatTheLexerCannotRead() throws IOException {
    Path grammar =
        write("G.g4", "lexer grammar G; CLOSE: ')' -> popMode; AB: 'ab' -> skip; NONE: 'x'*;");
    Cli shown = Cli.run("highlight", "show", write("a", "))ab a😀?"), "--grammar", grammar);

    assertThat(shown.out().replaceAll("\033\\[[0-9;]*m", "")).isEqualTo("))ab a😀?");
  }

  @Test
  void refusesAFileOnWhichTheLexerTakesQuadraticTime() throws IOException {
    Cli shown =
        Cli.run(
            "highlight",
            "show",
            write("a", "/* ".repeat(20_000)),
            "--grammar",
            TestGrammars.path("Query.g4"));

    assertThat(shown.exitCode()).isEqualTo(2);
    assertThat(shown.err()).contains("the lexer takes too long here");
  }

  /** ANTLR's own simulator remembers nothing past a predicate, or about characters beyond ASCII. */
  @Test
  void showsALongFileDespitePredicatesAndWideCharacters() throws IOException {
    StringBuilder grammar = new StringBuilder("lexer grammar G; FIRST: {atStart()}? '#!'; S: ' ';");
    for (int i = 0; i < 200; i++) {
      grammar.append(" K" + i + ": 'é" + i + "';");
    }
    Cli shown =
        Cli.run(
            "highlight",
            "show",
            write("a", "é7 ".repeat(30_000)),
            "--grammar",
            write("G.g4", grammar.toString()));

    assertThat(shown.exitCode()).as(shown.err()).isZero();
    assertThat(shown.err()).contains("FIRST = \"off\"");
  }

  @Test
  void explainsEachRule() throws IOException {
    Path grammar =
        write(
            "G.g4",
            "grammar G; s: 'if'; END: ';' | '//' ~[\\n]*; Name: [a-z]+; A: '@'; B: '$' -> type(A); C: '?';");
    Path scopes = write("s.toml", "A = \"type\"\nC = \"off\"");

    assertThat(Cli.run("highlight", "explain", "--grammar", grammar, "--scopes", scopes).out())
        .isEqualTo(
            """
            rule  kind         example  why
            'if'  keyword      if       it is a spelled-out word
            END   punctuation  ;        it is a bracket or a separator
            END   comment      //       it is free text that starts like a comment
            Name  identifier   a        its name says "name"
            A     type         @        the scope map says so
            B     type         $        the scope map says so of its type A
            C     off                   the scope map says so
            """);
  }

  @Test
  void writesAFileWithTheGivenScopes() throws IOException {
    Path scopes =
        write("s.toml", "extensions = [\"dat\"]\nNUMBER = \"type\"\n\"'null'\" = \"invalid\"\n");
    Path output = folder.resolve("lexer.py");

    assertThat(
            Cli.run(
                "highlight",
                "export",
                "--format",
                "pygments",
                "--grammar",
                DATA,
                "--scopes",
                scopes,
                "-o",
                output))
        .isEqualTo(new Cli(0, "", ""));
    assertThat(output)
        .content()
        .contains("class DataLexer", "['*.dat']", "Keyword.Type)", "(r'null', Error)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '¬',
      textBlock =
          """
          NUMBRE = "number"     ¦ the grammar has no token NUMBRE ¦ did you mean NUMBER?
          NUMBER = "numbr"      ¦ unknown kind "numbr"            ¦ did you mean number?
          NUMBRE = "off"        ¦ the grammar has no token NUMBRE ¦ did you mean NUMBER?
          ESCAPE = "escape"       ¦ ESCAPE is a fragment              ¦ name the rule that uses it
          false-predicates = 1  ¦ expected names of rules         ¦ as in false-predicates
          false-predicates = ["NUMBER"] ¦ has no predicate        ¦ name the rule or fragment
          [scopes]              ¦ expected a line such as         ¦ the kinds are plain,
          extensions = ["a'b"]  ¦ expected extensions             ¦ without their dot
          NUMBER = number       ¦ s.toml:1:10                     ¦ NUMBER = number
          """)
  void refusesABadScopeMap(String line, String cause, String advice) throws IOException {
    Path output = folder.resolve("out");
    Cli export =
        Cli.run(
            "highlight",
            "export",
            "--format",
            "vim",
            "--grammar",
            DATA,
            "--scopes",
            write("s.toml", line),
            "-o",
            output);

    assertThat(export.exitCode()).isEqualTo(2);
    assertThat(export.err()).contains("s.toml:1:", cause, advice);
    assertThat(output).doesNotExist();
  }

  @Test
  void needsOneLanguage() {
    Cli refusal = new Cli(2, "", "error: give either --language or --grammar\n");

    assertThat(Cli.run("highlight", "export", "--format", "vim")).isEqualTo(refusal);
    assertThat(
            Cli.run(
                "highlight", "export", "--format", "vim", "--language", "let", "--grammar", DATA))
        .isEqualTo(refusal);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
