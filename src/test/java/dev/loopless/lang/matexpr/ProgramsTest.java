package dev.loopless.lang.matexpr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Programs with their answers beside them. Julia computed those in {@code cases}, with finite
 * differences in 1024-bit floats for derivatives; those in {@code exact} follow from the language's
 * rules. Each program in {@code errors} marks the line and some words of its refusal.
 */
class ProgramsTest {
  static List<Path> valid() {
    return Samples.in("cases", "exact");
  }

  static List<Path> refused() {
    return Samples.in("errors");
  }

  @ParameterizedTest
  @MethodSource("valid")
  void printsTheRightValues(Path program) throws IOException {
    Cli run = Cli.run("run", "--json", program);
    assertThat(run.err()).isEmpty();
    List<String> printed = run.out().lines().toList();
    List<String> expected = Files.readAllLines(beside(program, ".json"));
    assertThat(printed).hasSameSizeAs(expected);
    double tolerance = program.startsWith(Samples.ROOT.resolve("exact")) ? 0 : 1e-11;
    for (int i = 0; i < expected.size(); i++) {
      assertClose(
          JsonParser.parseString(printed.get(i)),
          JsonParser.parseString(expected.get(i)),
          tolerance,
          "result " + (i + 1));
    }
  }

  @Test
  void printsAsJuliasPromptDoes() throws IOException {
    for (String name : List.of("cases/manual.mx", "cases/printing.mx")) {
      Path program = Samples.ROOT.resolve(name);
      assertThat(Cli.run("run", program).out())
          .isEqualTo(Files.readString(beside(program, ".txt")));
    }
  }

  @Test
  void callsPowOnlyWhereProductsWouldBeTooFarOff(@TempDir Path folder) throws IOException {
    assertThat(Samples.run(folder, "render", "@matexpr f(x) = x^4").out())
        .contains("void f(")
        .doesNotContain("pow(");
    assertThat(Samples.run(folder, "render", "@matexpr f(x) = x^5").out()).contains("pow(");
  }

  @Test
  void readsAnyLineEndsAndIndentationAlike(@TempDir Path folder) throws IOException {
    Path program = Samples.ROOT.resolve("cases/syntax.mx");
    String untidy =
        "\uFEFF" + Files.readString(program).strip().replace("\n", "\r\n").replace("    ", "\t");
    assertThat(Samples.run(folder, "run", untidy)).isEqualTo(Cli.run("run", program));
  }

  @ParameterizedTest
  @MethodSource("refused")
  void refusesAtTheMarkedLine(Path program, @TempDir Path folder) throws IOException {
    String text = Files.readString(program);
    Matcher mark = Pattern.compile(" *# error: (.*)").matcher(text);
    assertThat(mark.find()).isTrue();
    long line = text.substring(0, mark.start()).lines().count();
    Cli check = Samples.run(folder, "check", text.replace(mark.group(), ""));
    assertThat(check.exitCode()).isEqualTo(2);
    assertThat(Samples.messages(check))
        .startsWith("input.mx:" + line + ":")
        .contains(mark.group(1));
  }

  private static Path beside(Path program, String extension) {
    return Path.of(program.toString().replaceAll("\\.mx$", extension));
  }

  private static void assertClose(
      JsonElement got, JsonElement want, double tolerance, String place) {
    if (want.isJsonArray() && got.isJsonArray()) {
      assertThat(got.getAsJsonArray()).as(place).hasSameSizeAs(want.getAsJsonArray());
      for (int i = 0; i < want.getAsJsonArray().size(); i++) {
        assertClose(
            got.getAsJsonArray().get(i),
            want.getAsJsonArray().get(i),
            tolerance,
            place + "." + (i + 1));
      }
    } else if (isNumber(want) && isNumber(got)) {
      double error = tolerance * Math.max(1, Math.abs(want.getAsDouble()));
      assertThat(got.getAsDouble()).as(place).isCloseTo(want.getAsDouble(), within(error));
    } else {
      assertThat(got).as(place).isEqualTo(want);
    }
  }

  private static boolean isNumber(JsonElement element) {
    return element.isJsonPrimitive() && element.getAsJsonPrimitive().isNumber();
  }
}
