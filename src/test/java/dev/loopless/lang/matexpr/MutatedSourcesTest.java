package dev.loopless.lang.matexpr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is done to a program's text, it is either accepted or refused at a place. */
class MutatedSourcesTest {
  private static final int MUTANTS = Integer.getInteger("mutants", 12);

  private static final List<String> PIECES =
      List.of(
          "(",
          ")",
          "[",
          "]",
          "{",
          "}",
          ",",
          ";",
          ":",
          "\n",
          " ",
          "'",
          "\"",
          "=",
          ".",
          "...",
          "?",
          "->",
          "::",
          "#=",
          "0",
          "-1",
          "0.5",
          "I",
          "[]",
          "()",
          "1:0",
          "nothing",
          "true",
          "end",
          "if ",
          "for ",
          "return ",
          "function ",
          "let ",
          "where ",
          "@",
          "_",
          "sin",
          "Int",
          "SVector");

  static List<Path> programs() {
    return Samples.in("cases", "exact");
  }

  @ParameterizedTest
  @MethodSource("programs")
  void neverCrash(Path program, @TempDir Path folder) throws IOException {
    List<String> paragraphs = List.of(Files.readString(program).split("\n\n"));
    Random random = new Random(program.getFileName().toString().hashCode());
    for (int i = 0; i < MUTANTS; i++) {
      String mutant = mutate(paragraphs.get(random.nextInt(paragraphs.size())), random);
      Cli check = Samples.run(folder, "check", mutant);
      assertThat(check.exitCode()).as(mutant + "\n" + check.err()).isLessThanOrEqualTo(2);
      if (check.exitCode() != 0) {
        assertThat(check.err()).as(mutant).containsPattern("^input.mx:\\d+:\\d+: ");
      }
    }
  }

  private static String mutate(String source, Random random) {
    List<String> words = new ArrayList<>(List.of(source.split("(?U)\\b|(?<=\\W)")));
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(words.size());
      String piece = PIECES.get(random.nextInt(PIECES.size()));
      switch (random.nextInt(5)) {
        case 0 -> words.set(at, "");
        case 1 -> words.add(at, piece);
        case 2 -> words.set(at, piece);
        default -> replaceOperand(words, random.nextBoolean() ? piece : words.get(at), random);
      }
    }
    return String.join("", words);
  }

  /** Swapping a name or a number often still parses, and so reaches the later stages. */
  private static void replaceOperand(List<String> words, String other, Random random) {
    int[] operands =
        IntStream.range(0, words.size()).filter(at -> words.get(at).matches("(?U)\\w+")).toArray();
    if (operands.length > 0) {
      words.set(operands[random.nextInt(operands.length)], other);
    }
  }
}
