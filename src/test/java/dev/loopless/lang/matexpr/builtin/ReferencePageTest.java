package dev.loopless.lang.matexpr.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Keeps {@code docs/builtins.md} equal to the table. */
class ReferencePageTest {
  private static final String INTRODUCTION =
      """
      # Built-ins

      Every name that a program can use without defining it. A program may hide any of them with a name
      of its own. In a signature, brackets mark optional arguments, `...` any number of them, and keywords
      follow the semicolon. Any function applies to each entry when called with a dot, as in `sin.(A)`.
      Everything that returns floats can be differentiated.

      This page is generated from the table in `dev.loopless.lang.matexpr.builtin`.
      """;

  @Test
  void thePageIsCurrent() throws IOException {
    StringBuilder page = new StringBuilder(INTRODUCTION);
    for (Builtins.Section section : Builtins.SECTIONS) {
      page.append("\n## " + section.title() + "\n\n| Name | Meaning |\n| --- | --- |\n");
      for (Builtin row : section.rows()) {
        page.append(
            "| `" + row.signature().replace("|", "\\|") + "` | " + row.documentation() + " |\n");
      }
    }
    Path fresh = Files.writeString(Path.of("target/builtins.md"), page);
    assertThat(Path.of("docs/builtins.md"))
        .as("copy %s over it", fresh)
        .hasSameBinaryContentAs(fresh);
  }

  @Test
  void noNameHasTwoRows() {
    assertThat(
            Builtins.SECTIONS.stream()
                .flatMap(section -> section.rows().stream())
                .map(Builtin::name))
        .doesNotHaveDuplicates();
  }
}
