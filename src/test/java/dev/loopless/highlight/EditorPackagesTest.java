package dev.loopless.highlight;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.loopless.lang.Languages;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks what {@code make editors} has built. */
@Tag("toolchain")
class EditorPackagesTest {
  private static final Path BUILT = Path.of("target/editors").toAbsolutePath();

  @ParameterizedTest
  @CsvSource({
    "a.mx, '', end, matexpr Keyword # %s",
    "a.uir, '', f32, uir Type # %s",
    "a.let, '', 12, let Number # %s",
    "a.m, let g:filetype_m = 'loopless-matlab', end, loopless-matlab Keyword % %s"
  })
  void vimKnowsAFileByItsExtension(String name, String setting, String word, String expected) {
    try (ScratchFolder folder = new ScratchFolder()) {
      folder.write(name, "# a comment, as at the top of a configuration file\n" + word + "\n");
      folder.write(
          "vimrc", setting + "\nlet &runtimepath .= ',' . $BUILT\nfiletype plugin on\nsyntax on\n");
      folder.write(
          "report.vim",
          """
          let group = synIDattr(synID(2, 1, 1), 'name')->substitute('^\\l*', '', '')
          call writefile([join([&filetype, group, &commentstring])], 'report')
          quit
          """);
      Finished vim =
          folder.run(
              List.of(
                  "env",
                  "--chdir=" + folder.path("."),
                  "BUILT=" + BUILT.resolve("vim"),
                  "vim",
                  "-Nes",
                  "-V1",
                  "-i",
                  "NONE",
                  "-u",
                  "vimrc",
                  "-S",
                  "report.vim",
                  name),
              Duration.ofMinutes(1));

      assertThat(folder.path("report")).as(vim.out() + vim.err()).hasContent(expected);
    }
  }

  @Test
  void neitherPackageClaimsMatlabFiles() {
    assertThat(BUILT.resolve("vim/ftdetect/loopless.vim"))
        .content()
        .doesNotContainPattern("\\.m\\b");
    assertThat(Path.of("src/editors/vscode/package.json"))
        .content()
        .doesNotContain("\".m\"", "\"matlab\"", "source.matlab");
  }

  @Test
  void theExtensionHoldsAllThatItsManifestNames() throws IOException {
    try (FileSystem vsix = FileSystems.newFileSystem(BUILT.resolve("loopless.vsix"))) {
      Path root = vsix.getPath("extension");
      JsonObject manifest = json(root.resolve("package.json"));
      JsonObject contributes = manifest.getAsJsonObject("contributes");

      assertThat(root.resolve(manifest.get("main").getAsString())).exists();
      assertThat(root.resolve("node_modules/vscode-languageclient/node.js")).exists();
      assertThat(contributes.getAsJsonArray("grammars")).hasSize(Languages.ALL.size());
      for (JsonElement grammar : contributes.getAsJsonArray("grammars")) {
        JsonObject entry = grammar.getAsJsonObject();
        assertThat(json(root.resolve(entry.get("path").getAsString())).get("scopeName"))
            .isEqualTo(entry.get("scopeName"));
      }
      for (JsonElement language : contributes.getAsJsonArray("languages")) {
        assertThat(
                json(root.resolve(language.getAsJsonObject().get("configuration").getAsString()))
                    .keySet())
            .contains("comments");
      }
    }
  }

  private static JsonObject json(Path path) throws IOException {
    return JsonParser.parseString(Files.readString(path)).getAsJsonObject();
  }
}
