package dev.loopless.lang.matexpr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each stated limit refuses what is past it, and long programs below the limits go through. */
class LimitsTest {
  @TempDir Path folder;

  private void assertRefused(String source, String words) throws IOException {
    Cli check = Samples.run(folder, "check", source);
    assertThat(check.err()).contains(words);
    assertThat(check.exitCode()).isEqualTo(2);
  }

  private void assertPrints(String source, String value) throws IOException {
    assertThat(Samples.run(folder, "run", source)).isEqualTo(new Cli(0, value + "\n", ""));
  }

  @Test
  void nesting() throws IOException {
    assertPrints("(".repeat(256) + "1" + ")".repeat(256), "1");
    assertRefused("(".repeat(257) + "1" + ")".repeat(257), "nesting is past the limit");
    assertRefused("begin ".repeat(5000), "nesting is past the limit");
    assertRefused("#= ".repeat(5000), "this comment is never closed");
  }

  @Test
  void chainedOperators() throws IOException {
    assertPrints("1^".repeat(1000) + "1", "1");
    assertPrints("false ? 0 : ".repeat(1000) + "1", "1");
    assertRefused("1^".repeat(10_000) + "1", "nesting is past the limit");
    assertRefused("- ".repeat(10_000) + "1", "nesting is past the limit");
    assertRefused("1" + "'".repeat(10_000), "nesting is past the limit");
    assertRefused("1 <= ".repeat(10_000) + "1", "nesting is past the limit");
  }

  @Test
  void longSumsDoNotNest() throws IOException {
    assertPrints("1 + ".repeat(20_000) + "0", "20000");
  }

  @Test
  void fileLength() throws IOException {
    assertRefused("1;".repeat(250_001), "past the limit of 250000 names, numbers and brackets");
  }

  @Test
  void callDepth() throws IOException {
    String depth = "depth(n) = n == 1 ? 1 : 1 + depth(n - 1)\n";
    assertPrints(depth + "depth(1000)", "1000");
    assertRefused(depth + "depth(1001)", "recursion is past the limit of 1000 calls");
  }

  @Test
  void steps() throws IOException {
    assertRefused("for i in 1:10^15\n zeros(1000, 1000) \nend", "the limit of 10000000 steps");
  }

  @Test
  void derivativesThatGoThroughTheSameExpressionsAgain() throws IOException {
    assertRefused(
        """
        @matexpr function f(x)
            y = tan(exp(x)) / sqrt(x)
            for order in 1:200
                y = deriv(y, x)
            end
            y
        end
        """,
        "differentiation passes the limit of 400000 expressions");
  }

  @Test
  void assigningEntryByEntryTakesLinearWork() throws IOException {
    assertPrints(
        "let A = zeros(Int, 200, 200)\n for i in 1:200, j in 1:200\n A[i, j] = A[j, i] + 1\n end\n sum(A)\n end",
        "59900");
  }

  @Test
  void includeCyclesThroughLinks() throws IOException {
    Files.createSymbolicLink(folder.resolve("again"), folder);
    Files.writeString(folder.resolve("other.mx"), "include(\"again/input.mx\")");
    assertRefused("include(\"other.mx\")", "other.mx:1:1: error: this include is a cycle");
  }

  @Test
  void includesThatDouble() throws IOException {
    for (int level = 0; level < 40; level++) {
      Files.writeString(
          folder.resolve(level + ".mx"), ("include(\"" + (level + 1) + ".mx\")\n").repeat(2));
    }
    Files.writeString(folder.resolve("40.mx"), "");
    assertRefused("include(\"0.mx\")", "past the limit of 1000 includes");
  }
}
