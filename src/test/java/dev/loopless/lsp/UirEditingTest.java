package dev.loopless.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

final class UirEditingTest extends EditorCase {
  private static final String CLAMPED =
      """
      %b = buffer 4 dtype=i32 slot=0
      %v = load %b
      %first = index %v 0
      %i = max %first 0 # not %first
      """;

  private static final String KERNELS =
      """
      dialect extended
      kernel "one"
      %a = const 1
      %b = add %a %a
      kernel "two"
      %a = const 2
      %c = neg %a
      """;

  private Buffer uir(String text) {
    return editor.open("uir", text);
  }

  @Test
  void hoverAndHintsShowTypesAndIntervals() {
    Buffer buffer = uir(CLAMPED);
    assertThat(buffer.diagnostics()).isEmpty();
    assertThat(buffer.hover("‸%i =")).contains("`i32`", "0…2147483647");
    assertThat(buffer.hover("index %‸v")).contains("i32[4]");
    assertThat(buffer.hover("‸max")).contains("max a b", "The greater");
    assertThat(buffer.hinted()).contains("%v«: i32[4]» = load %b");
  }

  @Test
  void diagnosticsGoOnPastABrokenLine() {
    assertThat(uir("%a = add 1\n%b = add %c 1\n").problems(2).get(1)).startsWith("%c: ");
    assertThat(uir("%a = assert 1 2\n").problems(1).get(0)).contains("assert failed");
  }

  @Test
  void namesBelongToTheirKernel() {
    Buffer buffer = uir(KERNELS);
    assertThat(buffer.definition("neg ‸%a")).isEqualTo(buffer.at("‸%a = const 2"));
    assertThat(buffer.references("add ‸%a", true)).hasSize(3);
    assertThat(buffer.renamed("neg ‸%a", "b"))
        .endsWith("%a %a\nkernel \"two\"\n%b = const 2\n%c = neg %b\n");
    assertThatThrownBy(() -> buffer.rename("neg ‸%a", "%c")).hasMessageContaining("would change");
    assertThatThrownBy(() -> buffer.rename("neg ‸%a", "%θ"))
        .hasMessageContaining("not a valid name");
    assertThat(buffer.outline())
        .extracting(kernel -> kernel.getName() + kernel.getChildren().size())
        .containsExactly("one2", "two2");
    assertThat(buffer.colours())
        .contains("%a variable declaration", "neg keyword", "\"two\" string");
  }

  @Test
  void completionFitsThePlaceAndTheDialect() {
    assertThat(uir("%a = ").completions("= ‸")).contains("add").doesNotContain("fma");
    assertThat(uir(KERNELS + "%d = f").completions("%d = f‸")).contains("fma");
    assertThat(uir(KERNELS + "%d = add %").completions("%d = add %‸")).containsExactly("%c", "%a");
    assertThat(uir("%a = buffer 4 slot=0 ").completions("=0 ‸"))
        .contains("dtype=")
        .doesNotContain("slot=");
    assertThat(uir("%a = cast 1 dtype=").completions("dtype=‸"))
        .containsExactlyInAnyOrder("bool", "i32", "f32");
    assertThat(uir(KERNELS + "%d = buffer 1 role=").completions("role=‸"))
        .contains("input", "state");
    assertThat(uir(CLAMPED).completions("not %‸")).isEmpty();
  }

  @Test
  void signatureHelpCountsOperands() {
    assertThat(uir("%a = add ").signature("add ‸")).isEqualTo("add «a» b");
    assertThat(uir("%a = add 1 %x").signature("%x‸")).isEqualTo("add a «b»");
    assertThat(uir("%a = stack 1 2 3").signature("3‸")).isEqualTo("stack «a…»");
    assertThat(uir("%a = buffer 4 dtype=i32 data=[1 ").signature("[1 ‸")).contains("«[data=]»");
    assertThat(uir("%a = buffer 4 dtype=i32 ").signature("i32 ‸")).contains("«slot=»");
  }
}
