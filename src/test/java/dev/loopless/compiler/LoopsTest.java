package dev.loopless.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopless.scalar.Semantics;
import dev.loopless.source.SourceFile;
import dev.loopless.testing.Cli;
import dev.loopless.testing.NativeProgram;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.LoopBudget;
import dev.loopless.uir.UirFunction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Run-time loops and real functions. Julia's answers for them are in {@code matexpr/cases}. */
class LoopsTest {
  private static final Path CASES = Path.of("src/test/resources/matexpr/cases");

  /** Its loop would never end for a tolerance of zero, which the check ahead of it refuses. */
  private static final String ROOT =
      """
      @noinline function root(a, tolerance)
          x, turns = a, 0
          while !(abs(x * x - a) < tolerance)
              x -= (x * x - a) / deriv(x * x, x)
              turns += 1
              tolerance > 0 && turns > 30 && error("no convergence")
          end
          return x, turns
      end
      @matexpr function f(a, tolerance)
          @assert tolerance > 0
          x, turns = root(a, tolerance)
          return x, turns, deriv(x, a)
      end
      """;

  @TempDir Path folder;

  private Cli run(String command, String source, Object... flags) throws IOException {
    Cli run = Cli.run(command, Files.writeString(folder.resolve("k.mx"), source), flags);
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run;
  }

  private static Compilation.Function compiled(String source) {
    return new Compiler(Options.DEFAULTS)
        .compile(new SourceFile("k.mx", source))
        .functions()
        .get(0);
  }

  @Test
  void eachLaneStopsByItselfAndAFailureStopsItsLoop() throws Exception {
    NativeProgram program = new NativeProgram(folder);
    assertThat(program.compile(ROOT, "--batch", "--target=native"))
        .contains("run time depends on the data");
    assertThat(
            program.printedBy(
                """
                double a[] = {1, 4, -1, 1e6, 9}, tolerance[] = {1e-9, 1e-9, 1e-9, 1e-9, 0};
                double x[5] = {0}, turns[5] = {0}, slope[5] = {0};
                int32_t status[5];
                f_batch(5, a, tolerance, x, turns, slope, status);
                for (int b = 0; b < 5; b++) printf("%d %g %g %g\\n", (int)status[b], x[b], turns[b], slope[b]);
                """))
        .isEqualTo("0 1 0 1\n0 2 5 0.25\n2 0 0 0\n0 1000 15 0.0005\n1 0 0 0\n");
  }

  @Test
  void onlyALoopThatRunTimeEndsIsOneInC() throws IOException {
    String counted =
        """
        @matexpr function f(x)
            k = 0
            while k < 3
                k += 1
                x *= x
            end
            for _ in 1:3
                x > 9 && break
                x *= 2
            end
            x
        end
        """;
    assertThat(run("render", counted).out()).doesNotContain("while");
    String capped = counted.replace("1:3", "1:10^6") + "f(1.1)\n";
    assertThat(run("render", capped).out()).contains("while (");
    assertThat(run("run", capped).out()).startsWith("17.1487");
    assertThat(run("explain", counted).out()).doesNotContain("depends on the data");
    assertThat(run("explain", ROOT).out())
        .contains("run time depends on the data", "line 3: a while loop of", "the function d_root");
  }

  @Test
  void carriesOnlyTheEntriesThatCanChangeAndAreNeeded() throws IOException {
    String source =
        """
        @matexpr function f(d::SVector{4}, A::SMatrix{4,4}, n::Int)
            D, P, unused = Diagonal(d), A * A', A
            for _ in 1:n
                D, P, unused = D * D + I, A * P * A', unused * A
            end
            return D, P
        end
        """;
    // The counter, a diagonal and a triangle.
    assertThat(run("explain", source).out())
        .contains("carries 15 numbers", "4×4 diagonal", "4×4 symmetric");
  }

  @Test
  void aHelperCostsOneBodyHoweverOftenItIsCalled() {
    String source =
        """
        @noinline rate(x, k) = k * sin.(x)
        @matexpr function f(x::SVector{3}, z::SVector{2})
            y = x
            for k in 1:20
                y += rate(y, k)
            end
            return y, jacobian(y, x), rate(z, 1), rate(2z, 2)
        end
        """;
    assertThat(compiled(source).export().kernel().invocations())
        .extracting(call -> call.callee().name())
        .containsExactlyInAnyOrder("d_rate", "rate");
  }

  @Test
  void theInterpreterGivesUpAtTheLoop() {
    UirFunction endless =
        compiled("@matexpr function f(x)\n  while x >= 0\n    x += 1\n  end\n  x\nend")
            .export()
            .kernel();
    assertThatThrownBy(
            () ->
                Interpreter.run(
                    endless,
                    List.of(new long[1], new long[1]),
                    Semantics.STANDARD,
                    new LoopBudget(1000)))
        .hasMessageContaining("k.mx:2:3: error: this loop has not ended after 1,000 turns");
  }

  @Test
  void simplifyAndUirPrintWhatReadsBack() throws IOException {
    String source = ROOT + "f(7.0, 1e-9)\n";
    String values = run("run", source).out();
    String c = run("render", source, "--target=avx2").out();
    Path uir =
        Files.writeString(
            folder.resolve("k.uir"), run("explain", source, "--stage=uir", "--target=avx2").out());
    assertThat(Cli.run("render", uir).out()).isEqualTo(c);
    assertThat(Cli.run("simplify", uir).out()).contains("repeat", "invoke");
    assertThat(run("run", run("simplify", source).out()).out()).isEqualTo(values);
  }

  @Tag("toolchain")
  @ParameterizedTest
  @ValueSource(strings = {"iterations.mx --target=native", "jumps.mx --target=native --float=f32"})
  void verifyAgrees(String line) {
    String[] words = line.split(" ", 2);
    Cli verify =
        Cli.run("verify", CASES.resolve(words[0]), "--batch", "--samples=7", words[1].split(" "));
    assertThat(verify.out()).as(verify.err()).endsWith("no mismatch\n");
  }
}
