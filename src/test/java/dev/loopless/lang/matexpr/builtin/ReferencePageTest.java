package dev.loopless.lang.matexpr.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.lang.ReferencePage;
import java.io.IOException;
import java.util.List;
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
    ReferencePage page = new ReferencePage(INTRODUCTION);
    for (Builtins.Section section : Builtins.SECTIONS) {
      page.section(section.title());
      section.rows().forEach(row -> page.row(List.of(row.signature()), row.documentation()));
    }
    page.assertIs("builtins.md");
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
