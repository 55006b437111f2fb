package dev.loopless.lsp;

import static dev.loopless.testing.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.SignatureInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The same questions from an editor that declares everything, and one that declares next to
 * nothing.
 */
final class AbilitiesTest extends EditorCase {
  private static final String TEXT =
      "\"Doubles `v`.\"\ntwice(v) = 2v\nconst N = 2\ntwice(N)\ny = tw\nfo\nz = [i fo]\n";

  private static final Editor BARE = new Editor();

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    BARE.initialize("{textDocument: {hover: {contentFormat: [plaintext, markdown]}}}");
  }

  @AfterEach
  void closeBareBuffers() {
    BARE.closeBuffers();
  }

  @AfterAll
  static void stop() {
    BARE.close();
  }

  private static String inserted(Buffer buffer, String marked, String label) {
    return buffer.completion(marked, label).getTextEdit().getLeft().getNewText();
  }

  @Test
  void markdownGoesOnlyWhereItIsPreferred() {
    Buffer rich = matexpr(TEXT);
    assertThat(rich.hover("‸twice(N)")).startsWith("```julia\ntwice(v)\n```\n\nDoubles `v`");
    assertThat(rich.completion("y = tw‸", "twice").getDocumentation().getRight().getKind())
        .isEqualTo(MarkupKind.MARKDOWN);

    Buffer bare = BARE.open("matexpr", TEXT);
    MarkupContent hover = bare.askHover("‸twice(N)").join().getContents().getRight();
    assertThat(hover.getKind()).isEqualTo(MarkupKind.PLAINTEXT);
    assertThat(hover.getValue()).startsWith("twice(v)\n\nDoubles v.");
    assertThat(bare.completion("y = tw‸", "twice").getDocumentation().getLeft())
        .isEqualTo("Doubles v.");
    SignatureInformation signature = bare.signatureHelp("twice(‸N)").getSignatures().get(0);
    assertThat(signature.getDocumentation().getLeft()).isEqualTo("Doubles v.");
    assertThat(signature.getParameters().get(0).getLabel().getLeft()).isEqualTo("v");
  }

  @Test
  void snippetsGoOnlyWhereTheyAreExpandedAndBelong() {
    Buffer rich = matexpr(TEXT);
    assertThat(rich.completion("y = tw‸", "twice").getInsertTextFormat())
        .isEqualTo(InsertTextFormat.Snippet);
    assertThat(inserted(rich, "y = tw‸", "twice")).isEqualTo("twice($0)");
    assertThat(inserted(rich, "twice‸(N)", "twice")).isEqualTo("twice");
    assertThat(inserted(rich, "\nfo‸", "for")).endsWith("\nend");
    assertThat(inserted(rich, "[i fo‸", "for")).isEqualTo("for");

    assertThat(BARE.open("matexpr", TEXT).completionItems("\nfo‸"))
        .isNotEmpty()
        .allSatisfy(
            item -> {
              assertThat(item.getTextEdit().getLeft().getNewText()).isEqualTo(item.getLabel());
              assertThat(item.getInsertText()).isNull();
              assertThat(item.getInsertTextFormat()).isNull();
              assertThat(item.getKind()).isLessThanOrEqualTo(CompletionItemKind.Reference);
            });
  }

  @Test
  void onlyWhatWasDeclaredIsOfferedOrRegistered() {
    assertThat(editor.capabilities().getRenameProvider().getRight().getPrepareProvider()).isTrue();
    assertThat(matexpr("1").diagnostics()).isEmpty();
    assertThat(editor.registrations)
        .extracting(Registration::getMethod)
        .containsExactly("workspace/didChangeWatchedFiles");
    assertThat(BARE.capabilities().getRenameProvider().getLeft()).isTrue();
    assertThat(BARE.open("matexpr", "1").diagnostics()).isEmpty();
    assertThat(BARE.registrations).isEmpty();
  }

  @Test
  void relatedPlacesJoinTheMessageWhereTheyCannotBeLinks() {
    Diagnostic problem =
        BARE.open(folder.resolve("a.mx"), "square(v) = v * v\nsquare([1, 2])\n")
            .diagnostics()
            .get(0);
    assertThat(problem.getRelatedInformation()).isNull();
    assertThat(problem.getMessage()).contains("\na.mx:2: ");
  }

  @Test
  void theServerWatchesFilesForAnEditorThatDoesNot() throws IOException {
    Buffer main = BARE.open(write(folder, "src/main.mx", ""), "twice(1)\n");
    assertThat(main.problems(1).get(0)).contains("twice is not defined");
    write(folder, "loopless.toml", "[package]\nname = \"app\"\n");
    Path library = write(folder, "src/new/lib.mx", "twice(v) = 2v\n");
    assertThat(main.problems(0)).isEmpty();
    write(folder, "src/new/lib.mx", "twice(v, w) = 2v\n");
    assertThat(main.problems(1).get(0)).contains("twice");
    Files.move(library, library.resolveSibling("lib.txt"));
    write(folder, "src/other.jl", "twice(v) = v + v\n");
    assertThat(main.problems(0)).isEmpty();
  }
}
