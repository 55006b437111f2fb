package dev.loopless.lsp;

import static dev.loopless.testing.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs of several files, of which the editor has some open. */
final class FilesTest extends EditorCase {
  private static final String MAIN = "const N = 2\ninclude(\"lib.mx\")\ntwice(ones(N))\n";
  private static final String LIBRARY = "twice(v) = N * v\n";

  @TempDir Path folder;

  @Test
  void definitionsLeadIntoFilesOnDisk() throws IOException {
    Path library = write(folder, "lib.mx", "\uFEFF#= 🙂 =# " + LIBRARY.replace("\n", "\r\n"));
    Buffer main = editor.open(folder.resolve("main.mx"), MAIN);
    assertThat(main.definitions("‸twice"))
        .containsExactly(
            new Location(uri(library), new Range(new Position(0, 9), new Position(0, 14))));
    assertThat(main.definitions("li‸b.mx"))
        .extracting(Location::getUri)
        .containsExactly(uri(library));
  }

  @Test
  void unsavedTextCountsUntilItIsClosed() throws IOException {
    Path saved = write(folder, "lib.mx", LIBRARY);
    Buffer main = editor.open(folder.resolve("main.mx"), MAIN);
    Buffer library = editor.open(saved, LIBRARY.replace("twice", "double"));
    assertThat(main.problems(1).get(0)).startsWith("twice: twice is not defined");
    int repaints = editor.repaints.get();
    library.close();
    assertThat(main.problems(0)).isEmpty();
    assertThat(editor.repaints).hasValueGreaterThan(repaints);
  }

  @Test
  void anIncludedFileIsUnderstoodAsAPartOfItsIncluder() {
    Buffer library = editor.open(folder.resolve("lib.mx"), LIBRARY);
    assertThat(library.problems(1).get(0)).startsWith("N: ");
    Buffer main = editor.open(folder.resolve("main.mx"), MAIN);
    assertThat(library.problems(0)).isEmpty();
    assertThat(library.hinted()).isEqualTo("twice(v«: 2×1») = N * v\n");
    main.close();
    assertThat(library.problems(1).get(0)).startsWith("N: ");
  }

  @Test
  void anErrorInAnIncludedFileShowsThereAndWhereItIsReached() throws IOException {
    Path library = write(folder, "lib.mx", "twice(v) = v * v\nx = )\n");
    Buffer main = editor.open(folder.resolve("main.mx"), MAIN);
    assertThat(main.problems(2))
        .anyMatch(problem -> problem.startsWith("twice(ones(N)): in lib.mx: cannot multiply"))
        .anyMatch(problem -> problem.startsWith("include(\"lib.mx\"): in lib.mx: "));
    assertThat(editor.diagnostics(uri(library), each -> each.getDiagnostics().size() == 2))
        .extracting(Diagnostic::getRange)
        .extracting(range -> range.getStart().getLine())
        .containsExactly(0, 1);

    write(folder, "lib.mx", LIBRARY);
    editor
        .server
        .getWorkspaceService()
        .didChangeWatchedFiles(
            new DidChangeWatchedFilesParams(
                List.of(new FileEvent(uri(library), FileChangeType.Changed))));
    assertThat(main.problems(0)).isEmpty();
    assertThat(editor.diagnostics(uri(library), any -> true)).isEmpty();
  }

  @Test
  void renameReachesProgramsThatAreNotOpen() throws IOException {
    String user = "include(\"../lib.mx\")\nlimit = twice(1)\n";
    Path test = write(folder, "tests/user.mx", user);
    write(folder, "unrelated.mx", "twice(x) = x\n");
    Buffer library = editor.open(write(folder, "lib.mx", ""), "twice(v) = 2v\n");
    Map<String, List<TextEdit>> edits = library.rename("‸twice", "double");
    assertThat(edits).containsOnlyKeys(library.uri, uri(test));
    assertThat(Buffer.applied(user, edits.get(uri(test))))
        .isEqualTo(user.replace("twice", "double"));
    assertThatThrownBy(() -> library.rename("‸twice", "limit")).hasMessageContaining("user.mx");
  }

  @Test
  void renameReachesJuliaFilesAndPassesOverThoseThatAreNotMatexpr() throws IOException {
    Path user = write(folder, "user.jl", "include(\"lib.jl\")\ntwice(1)\n");
    write(folder, "plot.jl", "module Plot\ninclude(\"gone.jl\")\nstruct twice end\nend\n");
    Buffer library = editor.open(write(folder, "lib.jl", ""), "twice(v) = 2v\n");
    assertThat(library.rename("‸twice", "double")).containsOnlyKeys(library.uri, uri(user));
  }

  @Test
  void documentsThatAreNotLocalFilesAreIgnored() throws IOException {
    Path saved = write(folder, "lib.mx", "twice(v) = 2v\n");
    for (String prefix : List.of("git:", "fugitive://", "file://elsewhere", "file:///")) {
      Buffer foreign = editor.open(prefix + saved, "matexpr", "x = oops\n");
      foreign.replace("x", "y");
      assertThat(foreign.askHover("‸y").join()).as(prefix).isNull();
      assertThat(editor.queue(foreign.uri)).isEmpty();
    }
    assertThat(editor.open("file://", "matexpr", "oops").problems(1).get(0)).startsWith("oops: ");
  }

  @Test
  void anEditorsSpellingOfAUriIsKept() throws IOException {
    Path odd = Files.createDirectory(folder.resolve("a b+c@d"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), odd);
    write(folder, "a b+c@d/lib.mx", "");
    Buffer library = editor.open(uri(folder) + "a%20b%2bc%40d/lib.mx", "matexpr", LIBRARY);
    Buffer main = editor.open("file:" + link + "/main.mx", "matexpr", MAIN);
    assertThat(main.definitions("‸twice"))
        .extracting(Location::getUri)
        .containsExactly(library.uri);
  }

  @Test
  void filesThatIncludeEachOtherBothGetAnswers() {
    Buffer first = editor.open(folder.resolve("a.mx"), "include(\"b.mx\")\na = 1");
    Buffer second = editor.open(folder.resolve("b.mx"), "include(\"a.mx\")\na");
    assertThat(second.definitions("\n‸a")).extracting(Location::getUri).containsExactly(first.uri);
    assertThat(second.diagnostics()).anyMatch(problem -> problem.getMessage().contains("cycle"));
  }
}
