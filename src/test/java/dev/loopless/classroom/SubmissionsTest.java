package dev.loopless.classroom;

import static dev.loopless.testing.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets a row, and which files a submission can reach. */
class SubmissionsTest {
  private static final String RIGHT = "grammar Right; s : 'a' EOF ;";
  private static final String LEXER = "lexer grammar L; A : 'a' ;";

  @TempDir Path folder;

  @BeforeEach
  void setAnExercise() {
    write(folder, "ex/exercise.toml", "format = 1");
    write(folder, "ex/task.md", "# A");
    write(folder, "ex/hints.md", "");
    write(folder, "ex/starter.g4", "grammar Right; s : 'b' EOF ;");
    write(folder, "ex/reference.g4", RIGHT);
  }

  private static String parser(String vocabulary) {
    return "parser grammar P; options { tokenVocab = " + vocabulary + "; } s : A EOF ;";
  }

  private Cli check(String... places) {
    return Cli.run(
        "exercise",
        "check",
        folder.resolve("ex"),
        Stream.of(places).map(folder::resolve).toArray());
  }

  /** Each as "FILE passed" or "FILE DETAIL". */
  private List<String> rows(String... places) {
    return check(places)
        .out()
        .replace(folder + "/class/", "")
        .lines()
        .filter(line -> line.matches(".*  (passed|failed)  .*"))
        .map(line -> line.replaceAll(" +failed +", " ").replaceAll(" +passed .*", " passed"))
        .toList();
  }

  @Test
  void everyStudentGetsARow() throws IOException {
    write(folder, "class/ann/src/Right.g4", RIGHT);
    write(folder, "class/ann/docs/notes.txt", "");
    write(folder, "class/bob/Right.g4.txt", RIGHT);
    Files.createDirectory(folder.resolve("class/cy"));
    write(folder, "class/dee.txt", RIGHT);
    write(folder, "class/eve/A.g4", "grammar A; import B; s : 'a' EOF ;");
    write(folder, "class/eve/B.g4", "grammar B; import A; t : 'a' ;");
    write(folder, "class/.DS_Store", "");
    write(folder, "class/__MACOSX/ann/._Right.g4", "");
    assertThat(rows("class"))
        .hasSize(6)
        .startsWith(
            "ann/src/Right.g4 passed",
            "bob there is no .g4 file, only Right.g4.txt",
            "cy the folder is empty",
            "dee.txt the name does not end in .g4");
    assertThat(rows("class/bob", "class/cy"))
        .containsExactly("bob there is no .g4 file, only Right.g4.txt", "cy the folder is empty");
  }

  @Test
  void theStudentsOfASectionStayApart() throws IOException {
    write(folder, "class/export/one/ann/L.g4", LEXER);
    write(folder, "class/export/one/ann/P.g4", parser("L"));
    write(folder, "class/export/one/bob/P.g4", parser("'../ann/L'"));
    Files.createDirectory(folder.resolve("class/export/one/cy"));
    assertThat(rows("class"))
        .containsExactly(
            "export/one/ann/P.g4 passed",
            "export/one/bob/P.g4 line 1: L.g4 lies outside this submission's folder, so it is not used",
            "export/one/cy the folder is empty");
  }

  @Test
  void inOneFolderALexerBelongsToOneStudentAndNothingElseIsShared() {
    write(folder, "class/AnnLexer.g4", LEXER);
    write(folder, "class/AnnParser.g4", parser("AnnLexer"));
    write(folder, "class/Bob.g4", parser("AnnLexer"));
    write(folder, "class/Cy.g4", "grammar Cy; s : A EOF ; A : 'a' ;");
    write(folder, "class/Dee.g4", "grammar Dee; import X = Cy; t : s ;");
    write(folder, "class/Eve.g4", parser("Cy"));
    write(folder, "class/L.g4", LEXER);
    write(folder, "class/P.g4", "/** import Cy; */ " + parser("L"));
    String refused = ".g4 may be another student's, so it is not used";
    assertThat(rows("class"))
        .containsExactly(
            "AnnParser.g4 passed",
            "Bob.g4 line 1: AnnLexer" + refused,
            "Cy.g4 passed",
            "Dee.g4 line 1: Cy" + refused,
            "Eve.g4 line 1: Cy" + refused,
            "P.g4 passed");
    assertThat(rows("class/Cy.g4", "class/Dee.g4")).contains("Dee.g4 line 1: Cy" + refused);
    assertThat(check("class/Dee.g4").out()).contains("is a whole answer");
    assertThat(check("class/P.g4").exitCode()).isZero();
    assertThat(check("class/AnnParser.g4").exitCode()).isZero();
    assertThat(check("class/Bob.g4").out()).contains("AnnLexer" + refused);
  }

  @Test
  void aLexerStaysWithItsNamesakeThoughOnlyAnotherUsesIt() {
    write(folder, "class/Ann.g4", RIGHT);
    write(folder, "class/AnnLexer.g4", LEXER);
    write(folder, "class/Bob.g4", parser("AnnLexer"));
    assertThat(rows("class"))
        .contains(
            "Ann.g4 passed",
            "Bob.g4 line 1: AnnLexer.g4 may be another student's, so it is not used");
  }

  @Test
  void filesOfOneNameAreNamedAfterTheirFolders() {
    Path ann = write(folder, "class/ann/Right.g4", RIGHT);
    Path bob = write(folder, "class/bob/Right.g4", RIGHT);
    assertThat(
            Cli.run("exercise", "check", folder.resolve("ex"), ann, bob, "--report", "csv").out())
        .containsSubsequence("\n\"ann\",", "\n\"bob\",");
  }

  @Test
  void aStudentMayImportWithinTheirOwnFolder() {
    write(folder, "class/ann/Mine.g4", "grammar Mine; import Right; t : s ;");
    write(folder, "class/ann/Right.g4", RIGHT);
    assertThat(rows("class")).containsExactly("ann/Mine.g4 passed");
  }

  @Test
  void neitherImportsNorLinksReachTheReference() throws IOException {
    Path reference = folder.resolve("ex/reference.g4");
    write(folder, "ex/Mine.g4", "grammar Mine; import reference; t : s ;");
    assertThat(check("ex/Mine.g4").out()).contains("may not use the reference");

    write(folder, "class/ann/P.g4", parser("'../../ex/reference'"));
    write(folder, "class/bob/Mine.g4", "grammar Mine; import Link; t : s ;");
    Files.createSymbolicLink(folder.resolve("class/bob/Link.g4"), reference);
    Files.createSymbolicLink(folder.resolve("class/cy.g4"), reference);
    Files.createSymbolicLink(folder.resolve("class/dee"), folder.resolve("ex"));
    assertThat(rows("class"))
        .hasSize(4)
        .allMatch(row -> row.matches(".*(lies outside|is a link).*"));
    assertThat(check("class/cy.g4").exitCode()).isEqualTo(1);
  }
}
