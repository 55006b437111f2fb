package dev.loopless.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.testing.Kernels;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The plan for a simple kernel is the one that a person would write. */
class PackingTest {
  @ParameterizedTest(name = "{4} on {0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # A matrix times a vector trades half of its broadcast loads for shuffles.
          # target | rows | columns | structure of A | result | operations | shuffles
          AVX2     | 4  | 4  | Dense()     | A * x     | 7  | 6
          AVX512   | 16 | 8  | Dense()     | A * x     | 30 | 12
          NEON     | 4  | 4  | Dense()     | A * x     | 14 | 4
          AVX512   | 8  | 8  | Symmetric() | (x' * A)' | 15 | 12
          AVX512   | 8  | 8  | Diagonal()  | A * x     | 1  | 0
          AVX512   | 8  | 8  | Dense()     | A'        | 0  | 24
          AVX2     | 4  | 4  | Dense()     | A'        | 0  | 8
          AVX512   | 1  | 32 | Dense()     | x' * x    | 10 | 5
          AVX512   | 8  | 8  | Dense()     | A .* A .+ 1 | 16 | 0
          """)
  void countsAreTheKnownBest(
      Target target,
      int rows,
      int cols,
      String structure,
      String result,
      int operations,
      int shuffles) {
    String source =
        "@matexpr function f(A, x)\n@declare begin\ninput(A, (%d, %d), %s)\ninput(x, %d)\nend\n%s\nend"
            .formatted(rows, cols, structure, cols, result);
    Lowered lowered =
        new Stages(Options.DEFAULTS.withTarget(target)).lowered(Kernels.elaborate(source));
    assertThat(lowered.operations()).isEqualTo(operations);
    assertThat(lowered.kernel().graph().nodes())
        .filteredOn(node -> node.op() instanceof Op.Shuffle)
        .hasSize(shuffles);
  }
}
