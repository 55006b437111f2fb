package dev.loopless.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import dev.loopless.testing.NativeProgram;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Kernels that fail at run time, as C, {@code run}, {@code simplify} and {@code verify} see them.
 */
class FailureTest {
  private static final String SCALE =
      """
      function root(x)
          x >= 0 && return sqrt(x)
          throw(DomainError(x, "no real root"))
      end
      @matexpr function scale(v::SVector{5}, mass)
          mass == 7 && return (v, false)
          @assert mass != 0 "no mass"
          factor = v[1] > 0 ? root(mass) : mass
          v * factor, factor > 1
      end
      """;

  @TempDir Path folder;

  private Cli on(String command, String source, Object... flags) throws Exception {
    return Cli.run(command, Files.writeString(folder.resolve("k.mx"), source), flags);
  }

  @ParameterizedTest
  @ValueSource(strings = {"portable", "native"})
  void aFailedCallOrInstanceLeavesItsOutputsAlone(String target) throws Exception {
    NativeProgram program = new NativeProgram(folder);
    program.compile(SCALE, "--target", target, "--batch");
    assertThat(
            program.printedBy(
                """
                double v[] = {1, 2, 3, 4, 5}, masses[] = {0, -4, 4, 7};
                for (int k = 0; k < 4; k++) {
                  bool large = true;
                  int status = scale(v, masses[k], v, &large);
                  printf("%d %g %g %d %s\\n", status, v[0], v[4], large, scale_error_message(status));
                }
                enum { N = 11 };
                double vs[5 * N], ms[N];
                bool flags[N];
                int32_t codes[N];
                for (int b = 0; b < N; b++) {
                  for (int i = 0; i < 5; i++) vs[i * N + b] = b == 4 ? -1 : 1;
                  ms[b] = b % 3 == 0 ? 0 : b % 3 == 1 ? -4 : 0.25;
                  flags[b] = true;
                }
                scale_batch(N, vs, ms, vs, flags, codes);
                for (int b = 0; b < N; b++) printf("%d:%g:%d ", (int)codes[b], vs[4 * N + b], flags[b]);
                return scale_ERROR_ASSERTION_FAILED_NO_MASS - 1;
                """))
        .isEqualTo(
            """
            1 1 5 1 k.mx:7: assertion failed: no mass
            2 1 5 1 k.mx:3: DomainError: no real root
            0 2 10 1 no failure
            0 2 10 0 no failure
            1:1:1 2:1:1 0:0.5:0 1:1:1 0:4:0 0:0.5:0 1:1:1 2:1:1 0:0.5:0 1:1:1 2:1:1\s""");
  }

  @Test
  void messagesStayText() throws Exception {
    NativeProgram program = new NativeProgram(folder);
    program.compile(
        """
        @matexpr function f(x)
            x > 0 || error("*/ \\"θ\\" ??/ %s /* \\\\")
            x > 1 || error("")
            x > 2 || error("")
            x
        end
        """);
    assertThat(
            program.printedBy(
                "double y; puts(f_error_message(f(0, &y))); return f_ERROR_RAISED_2 - 3;"))
        .isEqualTo("k.mx:2: */ \"θ\" ??/ %s /* \\\n");
  }

  @Test
  void checksThatCompileTimeSettlesLeaveAKernelVoid() throws Exception {
    assertThat(
            new NativeProgram(folder)
                .compile(
                    """
                    @matexpr function f(v::SVector{3}, k::Int)
                        length(v) == 3 || error("three")
                        @assert size(v, 1) > 0
                        k * v
                    end
                    """))
        .contains("void f(const double *v, int64_t k, double *result);")
        .doesNotContain("ERROR");
  }

  @Test
  void runNamesTheMessageAndItsLineAlsoAfterSimplify() throws Exception {
    String calls = "scale([-1.0, 1, 1, 1, 1], -4.0)[2]\nscale([1.0, 1, 1, 1, 1], -4.0)\n";
    Cli run = on("run", SCALE + calls);
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).isEqualTo("false\n");
    assertThat(run.err()).contains("k.mx:3:5", "no real root", "k.mx:12:1");
    Cli again = on("run", on("simplify", SCALE + calls).out());
    assertThat(again.out()).isEqualTo("false\n");
    assertThat(again.err()).contains("no real root");
    assertThat(on("explain", SCALE).out()).contains("1  line 7: assertion failed: no mass");
  }

  @Test
  void verifyChecksFailingCallsToo() throws Exception {
    Cli verified = on("verify", SCALE, "--target", "native", "--batch", "--float", "f32");
    assertThat(verified.exitCode()).as(verified.err()).isZero();
    assertThat(verified.out()).contains("of them fail and touch no output", "instances agree");
  }

  @Test
  void dividingIntegersByZeroFailsWhereItIsReached() throws Exception {
    Cli run = on("run", "@matexpr g(a, b) = a > 0 ? mod.(a, b) : b\ng(-1, [2, 0])\ng(1, [2, 0])\n");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("k.mx:1:28", "integer division by zero", "k.mx:3:1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"portable", "native"})
  void aFailureEndsItsLoopAndReachesTheCallerOfAFunction(String target) throws Exception {
    NativeProgram program = new NativeProgram(folder);
    program.compile(
        """
        @noinline function halved(x)
            x < 100 || error("too large")
            x / 2
        end
        @matexpr function walk(v::SVector{3}, k::Int)
            total = 0.0
            while total >= 0  # ends only by failing, unless a negative entry is met
                total += halved(v[k])
                k += 1
            end
            total
        end
        """,
        "--target", target, "--batch");
    assertThat(
            program.printedBy(
                """
                const double v[] = {2, 2, 2, 2, 2,  -8, 500, 4, -8, 500,  500, 1, 1, 1, -2};
                const int64_t k[] = {1, 1, 1, 0, 3};
                double totals[] = {9, 9, 9, 9, 9};
                int32_t codes[5];
                walk_batch(5, v, k, totals, codes);
                for (int b = 0; b < 5; b++) {
                  double one[] = {v[b], v[5 + b], v[10 + b]}, total = 9;
                  if (walk(one, k[b], &total) != codes[b] || total != totals[b]) return 1;
                  printf("%g %s\\n", total, walk_error_message(codes[b]));
                }
                """))
        .isEqualTo(
            """
            -3 no failure
            9 k.mx:2: too large
            9 k.mx:8: the index is outside 1:3
            9 k.mx:8: the index is outside 1:3
            -1 no failure
            """);
  }
}
