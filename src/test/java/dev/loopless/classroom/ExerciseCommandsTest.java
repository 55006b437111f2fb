package dev.loopless.classroom;

import static dev.loopless.testing.Folders.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.loopless.testing.Cli;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class ExerciseCommandsTest {
  private static final Path LOGIC = Path.of("examples/classroom/logic");
  private static final Path SUBMISSIONS = Path.of("examples/classroom/submissions");
  private static final Path RIGHT = SUBMISSIONS.resolve("1-loops.g4");

  @TempDir Path folder;

  private static Element xml(String text) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(text.getBytes(UTF_8)))
        .getDocumentElement();
  }

  @Test
  void listsTheExercisesWithTheirTitles() {
    assertThat(Cli.run("exercise", "list").out().lines())
        .hasSizeGreaterThanOrEqualTo(10)
        .first()
        .isEqualTo("lists           Lists with commas");
    assertThat(Cli.run("exercise", "start", "bracket").err()).contains("did you mean brackets?");
  }

  @Test
  void startNeverWritesOverWork() throws IOException {
    assertThat(Cli.run("exercise", "start", "lists", "-o", folder).exitCode()).isZero();
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("Lists.g4", "lists.md", "lists.handout.json");
    write(folder, "Lists.g4", "mine");
    Files.delete(folder.resolve("lists.md"));
    assertThat(Cli.run("exercise", "start", "lists", "-o", folder).exitCode()).isEqualTo(2);
    assertThat(folder.resolve("Lists.g4")).hasContent("mine");
    assertThat(folder.resolve("lists.md")).doesNotExist();
  }

  @Test
  void successSaysHowFarWhateverTheFileWasSavedWith() throws IOException {
    Path saved =
        write(folder, "Logic.g4", "\uFEFF" + Files.readString(RIGHT).strip().replace("\n", "\r\n"));
    Cli result = Cli.run("exercise", "check", LOGIC, saved, "--hint");
    assertThat(result.exitCode()).isZero();
    assertThat(result.out())
        .containsPattern("agrees with the reference on \\d{4,} texts")
        .doesNotContain("equivalent", "Hint");
  }

  @Test
  void feedbackComesInOrder() throws IOException {
    Path grammar =
        write(
            folder,
            "G.g4",
            "grammar G; s : e EOF ; e : a (('&' | '|') e)* ; a : 'p' | 'q' | 'r' | Z ; W : ' ' -> skip ;");
    Cli result = Cli.run("exercise", "check", "--hint", LOGIC, grammar);
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out())
        .containsSubsequence(
            "G.g4:1:71: warning: no lexer rule makes the token Z",
            "wrongly accepts \"r\"",
            "wrongly rejects \"(p)\"",
            "no lexer rule matches here",
            "has two trees for \"p&p&p\"",
            "one:     p & [p & p]\n",
            "another: p & p & p\n",
            "wrongly groups \"p&p&p\"",
            "yours:    p & [p & p]",
            "expected: [p & p] & p",
            "Hint 1 of 2",
            "--hint=2");
    assertThat(Cli.run("exercise", "check", "--hint", "2", LOGIC, grammar).out())
        .contains("Hint 2 of 2")
        .doesNotContain("Hint 1");
  }

  @Test
  void overlappingAlternativesAreAmbiguousThoughTheirTreesLookAlike() throws IOException {
    Path grammar = write(folder, "G.g4", "grammar G; s : e EOF ; e : 'p' | 'p' ('&' 'p')* ;");
    assertThat(Cli.run("exercise", "check", LOGIC, grammar).out())
        .containsSubsequence("has two trees for \"p\"", "two alternatives in rule e both match");
    assertThat(Cli.run("exercise", "tree", grammar, "p").err())
        .contains("two alternatives in rule e both match");
  }

  @Test
  void treesThatNestAlikeAreToldApartByTheirRules() {
    Path grammar =
        write(folder, "G.g4", "grammar G; s : (a | b) EOF ; a : 'p' ; b : 'p' none ; none : ;");
    assertThat(Cli.run("exercise", "check", LOGIC, grammar).out())
        .contains("  one:     [a: p]\n  another: [b: p [none:]]\n");
  }

  @Test
  void aRejectionShowsTheTokensWhatWasExpectedAndAShadowedKeyword() {
    String rules = "grammar G; s : (WHILE '(' ID ')' | ID '=' ID | ID '!') EOF ; S : ' ' -> skip ;";
    Path grammar =
        write(folder, "G.g4", rules + "ID : LETTER+ ; WHILE : 'while' ; fragment LETTER : [a-z] ;");
    assertThat(Cli.run("exercise", "tree", grammar, "while (x)").err())
        .containsSubsequence(
            "the tokens are ID \"while\"  '('  ID \"x\"  ')'",
            "it expected '=' or '!'",
            "\"while\" became the token ID, not WHILE");
    assertThat(Cli.run("exercise", "tree", grammar, "x = while x").err())
        .contains("it expected the end of the text")
        .doesNotContain("became");
    Path shadowed =
        write(
            folder,
            "H.g4",
            "grammar H; s : V (AND V)* EOF ; V : [pq] ; ANY : [&|] ; AND : '&' ; S : ' ' -> skip ; B : [()] -> skip ;");
    assertThat(Cli.run("exercise", "check", LOGIC, shadowed).out())
        .containsSubsequence(
            "tokens: V \"p\"  ANY \"&\"  V \"p\"",
            "It expected '&' or the end of the text.",
            "\"&\" became the token ANY, not AND");
  }

  @Test
  void aMissingFileIsNotAGrade() {
    assertThat(Cli.run("exercise", "check", LOGIC, folder.resolve("gone.g4")).exitCode())
        .isEqualTo(2);
    assertThat(Cli.run("exercise", "check", LOGIC, folder).err()).contains("there is no .g4 file");
  }

  @Test
  void namesWhatAWordProcessorPutIn() throws IOException {
    assertThat(
            Cli.run(
                    "exercise",
                    "check",
                    LOGIC,
                    write(folder, "G.g4", "grammar G; s :\u00A0'p' EOF ;"))
                .out())
        .contains("U+00A0 looks like a space");
    assertThat(
            Cli.run("exercise", "check", LOGIC, write(folder, "G.g4", "grammar G; s : ‘p’ EOF ;"))
                .out())
        .contains("straight single quotes");
  }

  @Test
  void severalFilesGiveOneTable() {
    Path typo = SUBMISSIONS.resolve("4-typo.g4");
    assertThat(Cli.run("exercise", "check", LOGIC, typo, RIGHT, typo).out())
        .containsSubsequence("4-typo.g4", "failed", "1-loops.g4", "passed", "1 of 2 passed");
    assertThat(Cli.run("exercise", "check", RIGHT, LOGIC).err()).contains("the exercise first");
  }

  @Test
  void noSubmissionStopsTheFolder() throws IOException {
    String doubling =
        IntStream.range(0, 40)
            .mapToObj(i -> "a" + i + " : a" + (i + 1) + " '&' | a" + (i + 1) + " '|' ;")
            .collect(Collectors.joining());
    write(folder, "a.g4", "grammar G; s : a0 EOF ; a40 : 'p' ;" + doubling);
    write(folder, "b.g4", "grammar G; s : 'p' z ; z : EOF z ;");
    write(folder, "c.g4", Files.readString(RIGHT).replace("' '+", "' '*"));
    write(folder, "d.g4", "\0\1");
    write(folder, "e.g4", "// padding\n".repeat(10_000));
    write(
        folder,
        "f/L.g4",
        "lexer grammar L; V : [pq] ; A : '&' ; O : '|' ; L : '(' ; R : ')' ; W : ' ' -> skip ;");
    write(
        folder,
        "f/P.g4",
        "parser grammar P; options { tokenVocab = L; } s : e EOF ; e : e A e | e O e | L e R | V ;");
    write(folder, "f/._P.g4", "not a grammar");
    Cli result = Cli.run("exercise", "check", LOGIC, folder);
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out())
        .hasLineCount(8)
        .containsSubsequence(
            "a.g4", "too many ways to begin this rule",
            "b.g4", "takes too much time or memory",
            "c.g4", "never finishes reading \"1\"",
            "d.g4", "cannot stand here",
            "e.g4", "is larger than 50000 bytes",
            "P.g4  passed", "1 of 6 passed");
  }

  @Test
  void reportsServeAutograders() throws Exception {
    write(folder, "<&\">.g4", "grammar G; s : '<&\"' EOF ;");
    write(folder, "right.g4", Files.readString(RIGHT));
    write(folder, "typo.G4", "grammar G;\ns : t ;");

    Element suite = xml(Cli.run("exercise", "check", LOGIC, folder, "--report", "junit").out());
    assertThat(suite.getAttribute("tests") + suite.getAttribute("failures")).isEqualTo("32");
    assertThat(((Element) suite.getElementsByTagName("failure").item(0)).getAttribute("message"))
        .isEqualTo("wrongly accepts \"<&\\\"\"");

    JsonObject report =
        JsonParser.parseString(
                Cli.run("exercise", "check", LOGIC, folder, "--report", "json").out())
            .getAsJsonObject();
    List<JsonObject> rows =
        report.getAsJsonArray("submissions").asList().stream()
            .map(row -> row.getAsJsonObject())
            .toList();
    assertThat(rows)
        .map(row -> row.get("passed").getAsBoolean())
        .containsExactly(false, true, false);
    assertThat(rows.get(0).get("findings").toString())
        .contains("\"kind\":\"wrongly-accepts\",\"text\":\"<&\\\"\"");
    assertThat(rows.get(1).getAsJsonObject("compared").keySet())
        .containsExactly("startRule", "texts", "completeLength", "longest", "repetitionsCutShort");
    assertThat(rows.get(2).get("diagnostics").toString()).contains("\"line\":2,\"column\":5");
  }

  @Test
  void drawsTrees() throws Exception {
    Path grammar =
        write(folder, "G.g4", "grammar G; s : e EOF ; e : '-' e | '<' | 'h' | a ; a : 'h' ;");
    assertThat(Cli.run("exercise", "tree", grammar, "-<"))
        .isEqualTo(new Cli(0, "s\n└─ e\n   ├─ \"-\"\n   └─ e\n      └─ \"<\"\n", ""));
    assertThat(xml(Cli.run("exercise", "tree", "--svg", grammar, "-<").out()).getTextContent())
        .containsSubsequence("s", "e", "\"-\"", "e", "\"<\"");
    assertThat(Cli.run("exercise", "tree", grammar, "--rule", "e", "h").out())
        .isEqualTo("e\n└─ \"h\"\nand\ne\n└─ a\n   └─ \"h\"\n");

    Cli rejected = Cli.run("exercise", "tree", grammar, "--?<");
    assertThat(rejected.exitCode()).isEqualTo(1);
    assertThat(rejected.err()).startsWith("text:1:3: error: no lexer rule matches here");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      exercise.toml | format = 1      | format = 2        | 2 | exercise.toml:1:1: error: this version of loopless reads exercises of format 1
      exercise.toml | unambiguous     | unambigous        | 2 | did you mean unambiguous?
      exercise.toml | true            | "yes"             | 2 | exercise.toml:2:1: error: unambiguous must be true or false
      exercise.toml | ["formula"]     | "formula"         | 2 | groups must be a list of rule names
      exercise.toml | ["formula"]     | ["formla"]        | 2 | did you mean formula?
      exercise.toml | = true          | true              | 2 | exercise.toml:2:
      reference.g4  | EOF             | ''                | 2 | reference.g4:3:17: error:
      reference.g4  | formula EOF     | formula           | 1 | must end with EOF
      reference.g4  | formula EOF ;   | ~formula EOF | VARIABLE EOF ;~ | 1 | has two trees for "p"
      task.md       | p q             | p & q             | 1 | task.md:12:1: error: the task says to reject this
      starter.g4    | VARIABLE EOF ;  | ~f EOF ; f : f '&' f | f '|' f | '(' f ')' | VARIABLE ;~ | 1 | the starter already passes
      hints.md      | precedence      | priority          | 0 | ~~
      """)
  void validatesATeachersFolder(String file, String from, String to, int exitCode, String message)
      throws IOException {
    for (String name : LOGIC.toFile().list()) {
      String text = Files.readString(LOGIC.resolve(name));
      write(folder, name, name.equals(file) ? text.replace(from, to) : text);
    }
    Cli result = Cli.run("exercise", "validate", folder);
    assertThat(result.err()).contains(message);
    assertThat(result.exitCode()).isEqualTo(exitCode);
  }

  @Test
  void aReferenceMayUseLoopsAndLevels() throws IOException {
    for (String name : LOGIC.toFile().list()) {
      write(folder, name, Files.readString(LOGIC.resolve(name)));
    }
    write(folder, "reference.g4", Files.readString(RIGHT).replaceAll("\\bor\\b", "formula"));
    assertThat(Cli.run("exercise", "check", folder, LOGIC.resolve("reference.g4")).exitCode())
        .isZero();
    Path toTheRight =
        write(folder, "G.g4", Files.readString(RIGHT).replace("('&' atom)*", "('&' and)?"));
    assertThat(Cli.run("exercise", "check", folder, toTheRight).out())
        .contains("expected: [p & p] & p");
  }
}
