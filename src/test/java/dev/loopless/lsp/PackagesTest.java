package dev.loopless.lsp;

import static dev.loopless.testing.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An application, and a package beside it on which it depends. */
final class PackagesTest extends EditorCase {
  private static final String SKEW =
      "\"The matrix of a cross product.\"\nskew(v; s = 1) = s * [0 -v[3] v[2]; v[3] 0 -v[1]; -v[2] v[1] 0]\n";
  private static final String MAIN = "S = geometry.skew([1, 2, 3]; s = 2)\nspin(S)\n";
  private static final String SPIN = "using geometry: skew\nspin(S) = S * skew([0, 0, 1])\n";

  @TempDir Path folder;
  private Path skew;
  private Path spin;
  private Path manifest;

  @BeforeEach
  void writeProjects() throws IOException {
    manifest = write(folder, "geometry/loopless.toml", "[package]\nname = \"geometry\"\n");
    skew = write(folder, "geometry/src/skew.mx", SKEW);
    write(
        folder,
        "app/loopless.toml",
        "[package]\nname = \"app\"\n[dependencies]\ngeometry = { path = \"../geometry\" }\n");
    spin = write(folder, "app/src/spin.mx", SPIN);
  }

  private Buffer main(String text) throws IOException {
    return editor.open(write(folder, "app/src/main.mx", ""), text);
  }

  @Test
  void anEntryPointIsCheckedWithItsOptions() throws IOException {
    String entries =
        """
        [package]
        name = "app"
        [entrypoints.small]
        path = "src/main.mx"
        float = "f32"
        target = "neon"
        prefix = "app_"
        [entrypoints.strict]
        path = "./src/main.mx"
        prefix = "app_"
        shared = ["B"]
        """;
    write(folder, "app/loopless.toml", entries);
    String kernel = "@matexpr function printf(A::SMatrix{2,2})\n  A * A\nend\n";
    Buffer main = main(kernel);
    assertThat(main.problems(1).get(0)).contains("B").doesNotContain("C name");
    assertThat(main.hover("‸printf")).contains("Float32", "neon target");
    Buffer other = editor.open(write(folder, "app/src/other.mx", ""), kernel);
    assertThat(other.problems(1).get(0)).contains("C name printf");
  }

  @Test
  void definitionsAndHoverCrossPackages() throws IOException {
    Buffer main = main(MAIN);
    assertThat(main.diagnostics()).isEmpty();
    assertThat(main.definitions("‸skew"))
        .containsExactly(
            new Location(uri(skew), new Range(new Position(1, 0), new Position(1, 4))));
    assertThat(main.definitions("‸spin")).extracting(Location::getUri).containsExactly(uri(spin));
    assertThat(main.definitions("‸geometry"))
        .extracting(Location::getUri)
        .containsExactly(uri(manifest));
    assertThat(main.hover("‸skew")).contains("The matrix of a cross product.", "3×3");
    assertThat(main.hover("‸geometry")).contains("`skew`");
    assertThat(main.colours()).contains("geometry namespace", "skew function");
  }

  @Test
  void renameInAPackageReachesThoseWhoDependOnIt() throws IOException {
    Buffer main = main(MAIN);
    Buffer library = editor.open(skew, SKEW);
    Map<String, List<TextEdit>> edits = library.rename("‸skew", "hat");
    assertThat(edits).containsOnlyKeys(main.uri, library.uri, uri(spin));
    assertThat(Buffer.applied(SPIN, edits.get(uri(spin)))).isEqualTo(SPIN.replace("skew", "hat"));
    assertThat(library.references("; ‸s", true)).extracting(Location::getUri).contains(main.uri);
    assertThatThrownBy(() -> library.rename("‸skew", "spin")).hasMessageContaining("would change");
    assertThatThrownBy(() -> main.rename("‸geometry", "g")).hasMessageContaining("manifest");
  }

  @Test
  void anUnsavedEditInAPackageIsCheckedInItsUsers() throws IOException {
    Buffer main = main(MAIN);
    editor.open(skew, SKEW).replace("v[1] 0]", "v[4] 0]");
    assertThat(main.problems(1).get(0)).startsWith("geometry.skew([1, 2, 3]; s = 2): in skew.mx: ");
  }

  @Test
  void aBadManifestIsReportedInBothFiles() throws IOException {
    Files.writeString(manifest, "[package]\nname = 3\n");
    assertThat(main(MAIN).problems(1).get(0)).contains("in loopless.toml: ");
    assertThat(
            editor.diagnostics(uri(manifest), any -> true).get(0).getRange().getStart().getLine())
        .isEqualTo(1);
  }

  @Test
  void membersAreCompleted() throws IOException {
    Buffer main = main("geometry.");
    assertThat(main.completions("geometry.‸")).containsExactly("skew");
    main.rewrite("f(v) = geometry.skew(");
    assertThat(main.signature("skew(‸")).isEqualTo("skew(«v»; s = 1)");
    assertThat(main.definitions("‸skew")).extracting(Location::getUri).containsExactly(uri(skew));
    assertThat(matexpr("Lie.").completions("Lie.‸")).contains("hat");
  }

  @Test
  void theShippedLibraryCanBeOpenedButNotChanged() throws IOException {
    Buffer main = matexpr("using Lie\nhat([1, 2, 3])");
    assertThat(main.diagnostics()).isEmpty();
    Location hat = main.definitions("‸hat").get(0);
    String library = Files.readString(Path.of(URI.create(hat.getUri())));
    assertThat(library.substring(Buffer.index(library, hat.getRange().getStart())))
        .startsWith("hat(");
    assertThatThrownBy(() -> main.rename("‸hat", "skew"))
        .hasMessageContaining("comes with loopless");
  }
}
