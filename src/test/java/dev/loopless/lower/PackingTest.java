package dev.loopless.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.c.CodeFootprint;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.matrix.Kernel;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.testing.Cli;
import dev.loopless.testing.Kernels;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The plan for a simple kernel is the one that a person would write. */
class PackingTest {
  @ParameterizedTest(name = "{4} on {0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # Except on AVX2, a matrix times a vector trades half of its broadcast loads for shuffles.
          # target | rows | columns | structure of A | result | operations | shuffles
          AVX2     | 4  | 4  | Dense()     | A * x     | 7  | 0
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
    Lowered lowered = lowered(source, target);
    assertThat(lowered.operations()).isEqualTo(operations);
    assertThat(lowered.kernel().graph().nodes())
        .filteredOn(node -> node.op() instanceof Op.Shuffle)
        .hasSize(shuffles);
  }

  /** The ceilings are about 3% above what is reached, and far below the scalar counts. */
  @ParameterizedTest
  @CsvSource({
    "arm7, 220, 164, 384",
    "diagvec16, 4, 2, 8",
    "ins_predict24, 638, 367, 942",
    "kalman_predict12, 1446, 869, 2743",
    "kalman_predict6, 212, 105, 352",
    "kalman_update9x3, 358, 242, 614",
    "matvec16, 127, 63, 255",
    "matvec8, 30, 15, 61",
    "neohookean, 491, 460, 770",
    "quadrotor, 1111, 848, 1578",
    "reproject, 248, 248, 265",
    "riccati12x4, 2400, 1567, 4537",
  })
  void benchmarkKernelsStayPacked(String name, long avx2, long avx512, long neon)
      throws IOException {
    Kernel kernel = Kernels.elaborate(Files.readString(Path.of("src/bench/kernels", name + ".mx")));
    Map.of(Target.AVX2, avx2, Target.AVX512, avx512, Target.NEON, neon)
        .forEach(
            (target, ceiling) ->
                assertThat(
                        new Stages(Options.DEFAULTS.withTarget(target))
                            .lowered(kernel)
                            .operations())
                    .as("%s", target)
                    .isLessThanOrEqualTo(ceiling));
  }

  /** Bytes count the shuffles and spills too. The ceilings are about 3% above what is reached. */
  @ParameterizedTest
  @CsvSource({
    "kernels/reproject, AVX512, 1860",
    "harder/cart_hessian, AVX2, 9850",
    "harder/cart_hessian, AVX512, 9450",
    "harder/chain21, AVX2, 20400",
    "kernels/neohookean, AVX2, 4620",
    "kernels/neohookean, AVX512, 4010",
  })
  void derivativesTakeFewInstructions(String name, Target target, long bytes) throws IOException {
    Lowered lowered = lowered(Files.readString(Path.of("src/bench", name + ".mx")), target);
    assertThat(CodeFootprint.of(lowered.kernel()).codeBytes()).isLessThanOrEqualTo(bytes);
  }

  @Test
  void termsForTheSameLanesShareAMask() {
    String source =
        """
        @matexpr function f(A::SMatrix{4,6}, x::SVector{6})
            [A[1:2, :]; zeros(2, 4) A[3:4, 5:6]] * x
        end
        """;
    assertThat(lowered(source, Target.AVX2).kernel().graph().nodes())
        .filteredOn(node -> node.op() instanceof Op.Shuffle)
        .hasSize(1);
  }

  @Test
  void sinesOfTwoStagesShareAVectorIfOnlyTheRatesDependOnEachOther() {
    String source =
        """
        rate(x) = [x[3:4]; -sin.(x[1:2])]
        @matexpr function f(x::SVector{4})
            x + 0.1rate(x + 0.05rate(x))
        end
        """;
    assertThat(lowered(source, Target.AVX2).kernel().graph().nodes())
        .filteredOn(node -> node.is(ScalarOp.SIN))
        .extracting(node -> node.type().size())
        .containsExactly(4);
  }

  private static Lowered lowered(String source, Target target) {
    return new Stages(Options.DEFAULTS.withTarget(target)).lowered(Kernels.elaborate(source));
  }

  @ParameterizedTest
  @ValueSource(strings = {"chain_jacobian.mx", "two_stage_springs.mx"})
  void signsSurvivePacking(String name) {
    for (String target : List.of("portable", "avx2", "avx512", "neon")) {
      assertThat(Cli.run("run", "--target", target, "src/test/resources/matexpr/packed/" + name))
          .isEqualTo(new Cli(0, "", ""));
    }
  }
}
