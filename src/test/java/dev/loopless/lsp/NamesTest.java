package dev.loopless.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Position;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class NamesTest extends EditorCase {
  private static final String SHADOWS = "x = 1\nf(x) = x + 1\ng(y) = x + [x for x in 1:y][1] # x\n";

  @Test
  void followBindingsAndNotSpelling() {
    Buffer buffer = matexpr(SHADOWS);
    assertThat(buffer.definition("= ‸x + 1")).isEqualTo(buffer.at("f(‸x)"));
    assertThat(buffer.definition("g(y) = x‸")).isEqualTo(new Position(0, 0));
    assertThat(buffer.definition("[‸x for")).isEqualTo(buffer.at("for ‸x"));
    assertThat(buffer.references("‸x = 1", true)).hasSize(2);
    assertThat(buffer.references("‸x = 1", false)).hasSize(1);
    assertThat(buffer.renamed("‸x = 1", "θ"))
        .isEqualTo("θ = 1\nf(x) = x + 1\ng(y) = θ + [x for x in 1:y][1] # x\n");
  }

  @Test
  void renameReachesDeclarationsKeywordsAndOtherSpellings() {
    assertThat(matexpr(PREDICT).renamed("* ‸P", "Σ")).isEqualTo(PREDICT.replace("P", "Σ"));
    assertThat(matexpr("f(x; k = 1) = k * x\nk = 3\nf(1; k = k)").renamed("= ‸k *", "gain"))
        .isEqualTo("f(x; gain = 1) = gain * x\nk = 3\nf(1; gain = k)");
    assertThat(matexpr("é = 1\n2e\u0301 + (é = é,).é").renamed("‸é = 1", "z"))
        .isEqualTo("z = 1\n2z + (é = z,).é");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a = 1; f(b) = ‸a + b       | b    | would change
          a = 1; f(‸b) = a + b       | a    | would change
          f(‸a, b) = 1               | b    | would change
          ‸a = 1; b = 2              | b    | would change
          f(‸a) = sin(a)             | sin  | would change
          f(‸a) = a + later          | later | would change
          f(‸a) = 2a                 | e3   | would change
          f(‸a) = a                  | _    | would change
          ‸a = 1                     | end  | not a valid name
          ‸a = 1                     | 2b   | not a valid name
          ‸a = 1                     | b c  | not a valid name
          ‸a = 1                     | ''   | not a valid name
          ‸sin(1)                    | s    | built in
          ‸a = 1; (; a).a            | b    | both a label and a variable
          f(; ‸k) = k; k = 1; f(; k) | b    | both a label and a variable
          """)
  void renameRefuses(String marked, String name, String reason) {
    Buffer buffer = matexpr(marked.replace("‸", ""));
    assertThatThrownBy(() -> buffer.rename(marked, name)).hasMessageContaining(reason);
  }

  @Test
  void renameWaitsOnlyForSyntaxErrorsThatHideTheName() {
    Buffer buffer = matexpr("a = 1\nb = 2\nc = (a +");
    assertThatThrownBy(() -> buffer.rename("‸a = 1", "z")).hasMessageContaining("syntax error");
    assertThat(buffer.renamed("‸b", "z")).isEqualTo("a = 1\nz = 2\nc = (a +");
  }

  private static final String STRUCTS =
      """
      Base.@kwdef struct Cart{T}
          mass::T = 1.0
          drag::T
      end
      struct Wheel
          drag
      end
      Cart{T}(m) where {T} = Cart{T}(mass = m, drag = 0)
      Cart(m) = Cart(m, m)
      Base.abs(c::Cart) = c.mass * c.drag + Cart(1).mass
      loss(part) = part.drag
      """;

  @Test
  void followTypesAndTheirFields() {
    Buffer buffer = matexpr(STRUCTS);
    assertThat(buffer.definition("c::‸Cart")).isEqualTo(buffer.at("struct ‸Cart"));
    assertThat(buffer.definition("c.‸drag")).isEqualTo(buffer.at("‸drag::T"));
    assertThat(buffer.renamed("c::‸Cart", "Trolley")).isEqualTo(STRUCTS.replace("Cart", "Trolley"));
    assertThat(buffer.renamed("c.‸mass", "kg")).isEqualTo(STRUCTS.replace("mass", "kg"));
    assertThatThrownBy(() -> buffer.rename("‸drag::T", "z")).hasMessageContaining("cannot be told");
    assertThat(buffer.hover("c.‸mass")).contains("mass::T = 1.0", "A field of `Cart`");
    assertThat(buffer.hover("c::‸Cart")).contains("struct Cart{T}");
    assertThat(buffer.outline().get(0).getChildren())
        .extracting(DocumentSymbol::getName)
        .containsExactly("mass", "drag");
  }

  @Test
  void outlineNestsLocals() {
    Buffer buffer = matexpr("const N = 6\n" + PREDICT);
    List<DocumentSymbol> outline = buffer.outline();
    assertThat(outline)
        .extracting(each -> each.getKind() + " " + buffer.text(each.getSelectionRange()))
        .containsExactly("Constant N", "Function predict");
    assertThat(outline.get(1).getChildren())
        .extracting(DocumentSymbol::getName)
        .containsExactly("moved");
  }

  @Test
  void coloursFollowBindings() {
    assertThat(matexpr("#= 🙂\r\n\r\n=# f(I) = sin(I) # c\r\n@assert I!=2.5").colours())
        .containsSubsequence(
            "#= 🙂 comment",
            "=# comment",
            "f function declaration",
            "I parameter declaration",
            "sin function defaultLibrary",
            "I parameter",
            "# c comment",
            "@assert macro",
            "I variable readonly defaultLibrary",
            "2.5 number");
  }
}
