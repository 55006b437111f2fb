package dev.loopless.examples;

import static dev.loopless.examples.Examples.loopless;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.loopless.verify.CCompiler;
import dev.loopless.verify.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
  /** Julia computed these in 1024-bit floats, with central differences for the derivatives. */
  private static final Path ANSWERS = Path.of("src/test/resources/dev/loopless/examples");

  @ParameterizedTest
  @MethodSource("dev.loopless.examples.Examples#stems")
  void givesJuliasAnswers(String stem) throws IOException {
    String julia = Files.readString(ANSWERS.resolve(stem + ".json"));
    for (String target : List.of("portable", "avx2")) {
      String ours = loopless("run", "--json", "--target", target, Examples.source(stem));
      assertThat(withoutNumbers(ours)).isEqualToIgnoringWhitespace(withoutNumbers(julia));
      assertThat(Examples.numbers(ours)).containsExactly(Examples.numbers(julia), within(1e-11));
    }
  }

  @ParameterizedTest
  @MethodSource("dev.loopless.examples.Examples#stems")
  void passesVerify(String stem) {
    assertThat(loopless("verify", "--samples", 7, Examples.source(stem)))
        .doesNotContain("NOT CHECKED")
        .endsWith("no mismatch\n");
  }

  @Test
  void theDemoCutsTheErrorToAThird() {
    try (ScratchFolder workspace = new ScratchFolder()) {
      loopless("compile", Examples.source("kalman"), "-o", workspace.path(""));
      List<String> tracker =
          CCompiler.local()
              .with(CCompiler.WARNINGS)
              .with("-std=c11", "-Werror", "-I" + workspace.path(""))
              .build(workspace, List.of(Path.of("examples/tracker.c"), workspace.path("kalman.c")));
      double[] stepsBeforeAfter = Examples.numbers(Examples.silently(workspace, tracker));
      // A sensor with variance 4 on each of two axes is √8 off.
      assertThat(stepsBeforeAfter[1]).isCloseTo(Math.sqrt(8), within(0.15));
      assertThat(stepsBeforeAfter[2]).isLessThan(stepsBeforeAfter[1] / 3);
    }
  }

  private static String withoutNumbers(String json) {
    return Examples.NUMBER.matcher(json).replaceAll("0");
  }
}
