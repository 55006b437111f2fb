package dev.loopless.lang.let;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.source.SourceFile;
import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LetCommandsTest {
  @TempDir Path folder;

  private Cli on(String command, String program) throws IOException {
    return Cli.run(command, Files.writeString(folder.resolve("a.let"), program));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      let x = 2 + 3 in if x == 5 then x + 1 else 0 | 6
      9223372036854775807 + 1                      | 9223372036854775808
      -3 + 1 == -2 == true                         | true
      (print 1) + (print 2)                        | 1 2 3
      print 1 + 2                                  | 3 3
      let x = 1 in (let x = x + 1 in x) + x        | 3
      let é = print false in if é then error else 7 | false 7
      1 + if true then 2 else 3 + 4                | 3
      """)
  void runPrintsTheOutputAndThenTheValue(String program, String lines) throws IOException {
    assertThat(on("run", program)).isEqualTo(new Cli(0, lines.replace(' ', '\n') + "\n", ""));
  }

  @Test
  void aTraceShowsEachStepInOrderAndSkipsTheOtherBranch() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.let"),
            "let x = 1 in\nif (let x = print 2 in x) == x then print 9 else x + error");
    Cli traced = Cli.run("run", "--trace", file);
    assertThat(traced.out())
        .isEqualTo(
            """
            1:1: let x = 1
            2:13: print 2
            2
            2:5: let x = 2
            2:24: x → 2
            2:30: x → 1
            2:4: 2 == 1 → false
            2:1: if false → else
            2:50: x → 1
            2:54: error
            """);
    assertThat(traced.exitCode()).isEqualTo(1);
    assertThat(traced.err()).isEqualTo(Cli.run("run", file).err());
  }

  @Test
  void theExtensionMayBeInCapitals() throws IOException {
    assertThat(Cli.run("run", Files.writeString(folder.resolve("SUM.LET"), "1 + 2")))
        .isEqualTo(new Cli(0, "3\n", ""));
  }

  @Test
  void aReachedErrorKeepsEarlierOutputAndExitsWithOne() throws IOException {
    Cli result = on("run", "let x = (print 1) + error + (print 2) in 0");
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out()).isEqualTo("1\n");
    assertThat(result.err()).contains("a.let:1:21: error: the program reached 'error'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      1 + true                    | 1:5: error: an operand of '+' must be an integer, but this is a boolean
      if 1 then 2 else 3          | 1:4: error: the condition of 'if' must be a boolean, but this is an integer
      if true then 1 else false   | 1:21: error: the branches of 'if' must have the same type
      1 == true                   | 1:6: error: the operands of '==' must have the same type
      if true then 1 else y       | 1:21: error: unbound name y
      let x = x in 1              | 1:9: error: unbound name x
      (let x = 1 in x) + x        | 1:20: error: unbound name x
      let total = 1 in totl       | help: did you mean total?
      ""                          | 1:1: error: expected an expression, found the end of the file
      if true then 1              | 1:15: error: expected 'else', found the end of the file
      let in = 1 in 2             | 1:5: error: expected a name, found 'in'
      let x == 1 in 2             | 1:7: error: expected '=', found '=='
      if 1 = 1 then 2 else 3      | help: compare with '=='
      2 * 3                       | help: the only operators are
      (1 + 2                      | 1:7: error: expected ')'
      1 2                         | 1:3: error: expected the end of the program, found '2'
      """)
  void everyCommandRefusesABadProgram(String program, String message) throws IOException {
    for (String command : List.of("check", "run", "simplify", "explain")) {
      Cli result = on(command, program);
      assertThat(result.exitCode()).isEqualTo(2);
      assertThat(result.out()).isEmpty();
      assertThat(result.err()).contains(message);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      let x = 2 + 3 in if x == 5 then x + 1 else 0     | 6
      let x = 1 in let x = print x in x + x            | let x = print 1 in x + x
      let x = print 1 in 2 + 3                         | let x = print 1 in 5
      let x = error in 1                               | let x = error in 1
      if print true then 1 + 1 else 2                  | if print true then 2 else 2
      if 1 == 2 then error else (print 1) + (print 1)  | (print 1) + (print 1)
      """)
  void simplifyFoldsAroundEffects(String program, String expected) throws IOException {
    assertThat(on("simplify", program).out()).isEqualToNormalizingWhitespace(expected);
  }

  @Test
  void foldedNodesKeepTheirPlaces() {
    LetExpr.Binary sum =
        (LetExpr.Binary)
            Folder.fold(Syntax.parse(new SourceFile("a.let", "let x = 1 in x + 2 + print x")));
    assertThat(sum.left().span().text()).isEqualTo("x + 2");
    assertThat(((LetExpr.Print) sum.right()).operand().span().column()).isEqualTo(28);
  }

  @Test
  void explainShowsLivenessAndTheDeadCode() {
    assertThat(Cli.run("explain", "examples/let/dead.let").out())
        .contains("B0: use {}  def {x, %1, unused, %2}  live in {}  live out {x}")
        .contains("B3: use {%3}  def {}  live in {%3}  live out {}")
        .contains("# dead code removed\n  %1 = 2 + x\n  unused = %1\n\n");
    assertThat(Cli.run("explain", "--dot", "examples/let/dead.let").out()).contains("B0 -> B2;");
    assertThat(Cli.run("explain", "--stage", "c", "examples/let/dead.let").err())
        .contains("the stages are type, ir");
  }

  @Test
  void longLiteralsAreExact() throws IOException {
    String digits = "-" + "1234567890".repeat(333);
    assertThat(on("run", digits).out()).isEqualTo(digits + "\n");
  }

  @Test
  void nestingHasALimit() throws IOException {
    assertThat(on("run", "let x = 1 in ".repeat(Syntax.MAX_DEPTH - 1) + "x").out())
        .isEqualTo("1\n");
    assertThat(on("run", "(".repeat(Syntax.MAX_DEPTH + 1)).err()).contains("nested 10000 deep");
    assertThat(on("run", "1+".repeat(Syntax.MAX_DEPTH) + "1").err()).contains("nested 10000 deep");
  }
}
