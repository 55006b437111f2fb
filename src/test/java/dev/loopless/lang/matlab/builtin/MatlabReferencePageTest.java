package dev.loopless.lang.matlab.builtin;

import dev.loopless.lang.ReferencePage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Keeps {@code docs/matlab-builtins.md} equal to the table. */
class MatlabReferencePageTest {
  private static final String INTRODUCTION =
      """
      # MATLAB's built-ins

      Every function that a MATLAB program can use without defining it. A file on the path hides any of
      them. In a signature, `?` marks an optional argument, `...` any number, and `[] =` no output. A form
      or an option that is not supported is refused by name. Sizes, dimensions, options and all text must
      be known at compile time.

      The classes `inputParser`, `containers.Map`, `matlab.mixin.Copyable` and `dynamicprops` (without `addprop`) are built in too.
      The keys that a map holds must be
      known at compile time, while a number that is looked up in it need not be.

      This page is generated from the table in `dev.loopless.lang.matlab.builtin`.
      """;

  @Test
  void thePageIsCurrent() throws IOException {
    ReferencePage page = new ReferencePage(INTRODUCTION);
    for (MatlabBuiltins.Section section : MatlabBuiltins.SECTIONS) {
      page.section(section.title());
      Map<String, List<String>> byMeaning = new LinkedHashMap<>();
      for (MatlabBuiltin row : section.rows()) {
        byMeaning
            .computeIfAbsent(row.documentation(), first -> new ArrayList<>())
            .add(section.title().equals("Refused") ? row.name() : row.signature());
      }
      byMeaning.forEach((meaning, signatures) -> page.row(signatures, meaning));
    }
    page.assertIs("matlab-builtins.md");
  }
}
