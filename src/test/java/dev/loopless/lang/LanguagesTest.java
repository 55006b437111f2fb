package dev.loopless.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanguagesTest {
  @ParameterizedTest
  @CsvSource({
    "a.mx, matexpr",
    "A.JL, matexpr",
    "a.let, let",
    "a.uir, uir",
    "/dev/stdin, uir",
    "v1.x/program, uir",
    ".hidden, uir",
    "case.1, uir"
  })
  void theNameDecides(String name, String id) {
    assertThat(Languages.of(new SourceFile(name, "1 + 2")).id()).isEqualTo(id);
  }

  @ParameterizedTest
  @CsvSource({"%out = const dtype=i32 1", "%a=add %b %c", "dialect extended", "''"})
  void uirMayHaveAnyName(String first) {
    SourceFile file = new SourceFile("input.txt", "# a comment\r\n\r\n  " + first);
    assertThat(Languages.of(file).id()).isEqualTo("uir");
  }

  @ParameterizedTest
  @CsvSource({"function y = f(x)", "% F doubles", "%y = f(x)"})
  void anUnknownExtensionIsRefused(String first) {
    assertThatThrownBy(() -> Languages.of(new SourceFile("f.py", first)))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContaining("the extension of f.py names no language");
  }

  @Test
  void javaCompilesTextOfAnyNameAsMatexpr() {
    SourceFile file = new SourceFile("typed in", "@matexpr f(x) = 2x");
    assertThat(new Compiler(Options.DEFAULTS).compile(file).selfContained()).contains("void f(");
  }
}
