package dev.loopless.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Folders;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Location;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatlabEditingTest extends EditorCase {
  @TempDir Path root;

  private Buffer open(String name, String text) {
    Folders.write(root, name, text);
    return editor.open(root.resolve(name), text);
  }

  private List<String> places(List<Location> found) {
    return found.stream()
        .map(
            place ->
                Path.of(place.getUri()).getFileName()
                    + ":"
                    + (place.getRange().getStart().getLine() + 1))
        .toList();
  }

  @Test
  void declaredInputsGiveSizes() {
    Buffer buffer =
        editor.open(
            "loopless-matlab",
            """
        function y = f(x)
        arguments
          x (3,1) double
        end
        s.outer = x * x';
        y = twice(s.outer(:, 1:2));
        end
        function b = twice(a)
        %TWICE Doubles it.
        b = [a, a];
        end
        """);

    assertThat(buffer.diagnostics()).isEmpty();
    assertThat(buffer.hover("x ‸* x'")).isEqualTo("3×3 double");
    assertThat(buffer.hover("(‸s.outer")).contains("1×1 struct", "`outer`: 3×3 double");
    assertThat(buffer.hover("function ‸y")).contains("3×4 double");
    assertThat(buffer.hover("y = ‸twice")).contains("function b = twice(a)", "TWICE Doubles it.");
    assertThat(buffer.hinted()).contains("twice(a«: 3×2»)", "s.outer =", "y«: 3×4» = twice");

    buffer.replace("x * x'", "x * x");
    assertThat(buffer.diagnostics())
        .extracting(each -> each.getSeverity())
        .containsExactly(DiagnosticSeverity.Warning);
  }

  @Test
  void onlyAnEntryPointIsRefused() {
    Folders.write(
        root,
        "loopless.toml",
        "[package]\nname = \"a\"\n[entrypoints.a]\npath = \"entry.m\"\nargs = \"eye(2)\"");
    Buffer entry =
        open(
            "entry.m",
            "function y = entry(A)\ny = A';\nif isempty(A), unreached(A), end\nmystery(y)");

    assertThat(entry.problems(1).get(0)).startsWith("mystery");
    assertThat(entry.hover("‸y = A")).contains("2×2 double");
    assertThat(open("helper.m", "function helper(A)\nmystery(A)").diagnostics()).isEmpty();
    assertThat(open("demo.m", "function demo\nx = 1; mystery(x)").diagnostics()).isEmpty();
    assertThat(open("script.m", "figure\nmystery(1)").diagnostics()).isEmpty();
  }

  @Test
  void namesLeadThroughFolders() {
    Folders.write(root, "+p/scale.m", "% About.\nfunction y = scale(x)\ny = x;");
    Folders.write(root, "@Box/Box.m", "classdef Box\nproperties\nside\nend\nend");
    Folders.write(root, "@Box/area.m", "function a = area(box)\na = p.scale(box.side);");
    Folders.write(root, "unrelated.m", "function unrelated(scale)\nscale(1)");
    Buffer main = open("main.m", "function main\nb = Box;\np.scale(b.area + b.side)");

    assertThat(places(main.definitions("p.‸scale"))).containsExactly("scale.m:2");
    assertThat(places(main.definitions("b.‸area"))).containsExactly("area.m:1");
    assertThat(places(main.definitions("b.‸side"))).containsExactly("Box.m:3");
    assertThat(places(main.references("p.‸scale", false))).containsExactly("area.m:2", "main.m:3");
  }

  @Test
  void aHalfWrittenLineSpoilsOnlyItself() {
    Buffer buffer =
        editor.open("matlab", "function f(gain)\ntotal = gain;\nx = sin(ga\nfunction g(other)\n");

    assertThat(buffer.problems(1)).containsExactly("(: this `(` is not closed");
    assertThat(buffer.definition("= ‸gain")).isEqualTo(buffer.at("f(‸gain"));
    assertThat(buffer.completions("sin(ga‸"))
        .contains("gain", "total", "g", "sin")
        .doesNotContain("other");
    assertThat(buffer.outline()).extracting(DocumentSymbol::getName).containsExactly("f", "g");
  }
}
