package dev.loopless.lang.matexpr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.source.SourceFile;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What tools can learn from a program, even a half-written one. */
class ProgramTest {
  private static MatexprProgram load(String source) {
    return MatexprProgram.load(
        new SourceFile("test.mx", source), path -> new SourceFile(path.toString(), "unsaved = 1"));
  }

  /** Each use of a name, as the line of the use and the line of its binding's definition. */
  private static List<String> uses(MatexprProgram program, String name) {
    return program.resolution().occurrences().stream()
        .filter(use -> !use.defines() && use.name().text().equals(name))
        .map(use -> use.name().span().line() + "→" + use.binding().definition().line())
        .toList();
  }

  @Test
  void namesFollowJuliasScopes() {
    MatexprProgram program =
        load(
            """
            x = 1
            f(y = x) = x
            function g()
                h = () -> x
                for i in 1:2
                    x = i
                end
                let x = x
                    x
                end
                x = 3
            end
            """);
    assertThat(uses(program, "x")).containsExactly("2→1", "2→1", "4→11", "8→11", "9→8");
  }

  @Test
  void lookalikeNamesAreOneName() {
    MatexprProgram program = load("\u00b5 = 1\ne\u0301 = \u03bc\n\u00e9");
    assertThat(program.errors()).isEmpty();
    assertThat(uses(program, "\u03bc")).containsExactly("2→1");
  }

  @Test
  void aBrokenStatementSpoilsNoOther() {
    MatexprProgram program =
        load(
            """
            function f(x)
                y = sin(x,
                z = x + * 2
                for i in 1:3
                    x + y
            end
            g(x) = f(x)
            """);
    assertThat(program.errors()).extracting(error -> error.span().line()).containsExactly(2, 4);
    assertThat(uses(program, "y")).containsExactly("5→2");
    assertThat(uses(program, "f")).containsExactly("7→1");
  }

  @Test
  void includesAreReadThroughTheGivenSources() {
    MatexprProgram program = load("include(\"other.mx\")\nunsaved");
    assertThat(program.errors()).isEmpty();
    assertThat(program.files()).extracting(SourceFile::name).containsExactly("test.mx", "other.mx");
  }
}
