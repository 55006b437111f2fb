package dev.loopless.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DiagnosticPrinterTest {
  private static String print(String text, int start, int end) {
    Span span = new Span(new SourceFile("a.mx", text), start, end);
    return DiagnosticPrinter.PLAIN.print(List.of(Diagnostic.error(span, "wrong").withHelp("mend")));
  }

  @Test
  void pointsAtTheSpanWhateverTheFileWasSavedWith() {
    String expected = "a.mx:2:6: error: wrong\n  2 | \t𝐱 = bad\n    | \t    ^^^\nhelp: mend\n";
    assertThat(print("é\n\t𝐱 = bad\n", 7, 10)).isEqualTo(expected);
    assertThat(print("\uFEFFé\r\n\t𝐱 = bad", 7, 10)).isEqualTo(expected);
  }

  @Test
  void cutsLongLinesAndDisarmsControlCharacters() {
    assertThat(print("x".repeat(9000) + "\033[2J", 9000, 9001))
        .hasSizeLessThan(400)
        .doesNotContain("\033");
  }
}
