package dev.loopless.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.Position;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class DiagnosticsTest extends EditorCase {
  @Test
  void followEachEdit() {
    Buffer buffer = matexpr(PREDICT);
    assertThat(buffer.diagnostics()).isEmpty();
    buffer.replace("(6, 6), Diagonal", "(5, 5), Diagonal");
    assertThat(buffer.problems(1).get(0)).startsWith("moved + Q: ").contains("6×6", "5×5");
    buffer.replace("(5, 5)", "(7, 7)", "(7, 7)", "(6, 6)");
    assertThat(buffer.diagnostics()).isEmpty();
  }

  @Test
  void findShapeErrorsBesideAHalfWrittenLine() {
    Buffer buffer = matexpr("f(a) = sin(a +\n\n" + PREDICT.replace("F * P", "F[1:2, 1:2] * P"));
    assertThat(buffer.problems(2).get(1)).contains("cannot multiply");
  }

  @Test
  void carryAdviceAndFailedAsserts() {
    assertThat(matexpr("speed = 1\nsped + 1").problems(1))
        .containsExactly("sped: sped is not defined\nhelp: did you mean speed?");
    assertThat(matexpr("@assert 1 + 1 == 3").diagnostics()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void countUtf16Units(String lineEnd) {
    Buffer buffer =
        matexpr("\uFEFF𝑥 = 1; q̇ = oops # 🙂\n#= 🙂\n🙂 =# 𝑥 + q̇ + 𝑦\n".replace("\n", lineEnd));
    assertThat(buffer.problems(2))
        .extracting(problem -> problem.split(":", 2)[0])
        .containsExactly("oops", "𝑦");
    assertThat(buffer.definition("𝑥 + ‸q̇")).isEqualTo(buffer.at("‸q̇ ="));
    assertThat(buffer.definition("=# ‸𝑥")).isEqualTo(new Position(0, 1));
    buffer.replace("𝑦", "𝑥", "oops", "2");
    assertThat(buffer.diagnostics()).isEmpty();
  }

  @Test
  void areTakenBackOnClose() {
    Buffer buffer = matexpr("oops");
    assertThat(buffer.diagnostics()).hasSize(1);
    buffer.close();
    assertThat(editor.diagnostics(buffer.uri, closed -> closed.getVersion() == null)).isEmpty();
  }

  @Test
  void coverLet() {
    Buffer buffer = editor.open("let", "let x = 1 in x + true");
    assertThat(buffer.problems(1).get(0)).startsWith("true: ");
    assertThat(buffer.colours()).contains("let keyword", "1 number");
    assertThat(buffer.hover("‸x +")).isEmpty();
  }

  @Test
  void surviveDeepInput() {
    Buffer buffer =
        matexpr("x = " + "(".repeat(250) + "1" + ")".repeat(250) + "\nf(n) = f(n + 1)\nf(x)");
    assertThat(buffer.problems(1).get(0)).contains("recursion");
    buffer.rewrite("[".repeat(100_000) + "]".repeat(100_000));
    assertThat(buffer.diagnostics())
        .extracting(Diagnostic::getMessage)
        .singleElement()
        .asString()
        .contains("limit");
  }

  @Test
  void ofASlowCheckGiveWayToTheNextEdit() {
    String slow = "let s = 0.0\n for i in 1:1000000\n s += sin(i)\n end\nend\n".repeat(2000);
    List<Buffer> buffers = List.of(matexpr("a = 1\na\n" + slow), matexpr("a = 1\na\n" + slow));
    for (Buffer buffer : buffers) {
      CompletableFuture<Hover> waiting = buffer.askHover("‸a");
      assertThat(buffer.definition("1\n‸a")).isEqualTo(new Position(0, 0));
      buffer.rewrite("oops");
      assertThat(waiting)
          .failsWithin(Duration.ofMinutes(1))
          .withThrowableThat()
          .withMessageContaining("changed");
    }
    // Both background threads were taken, by work that would last for many minutes.
    buffers.forEach(buffer -> assertThat(buffer.hover("‸oops")).isEmpty());
    buffers.forEach(buffer -> assertThat(editor.diagnostics(buffer.uri, any -> true)).hasSize(1));
  }
}
