package dev.loopless.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.source.SourceFile;
import dev.loopless.testing.Cli;
import dev.loopless.testing.NativeProgram;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code run --trace-nan}, {@code @show}, and what the C tells of its source. */
class DebuggingTest {
  @TempDir Path folder;

  private Cli run(String source, Object... flags) throws Exception {
    return Cli.run("run", Files.writeString(folder.resolve("k.mx"), source), flags);
  }

  /** The lines of the messages that have a place, without the file. */
  private List<String> traced(String source) throws Exception {
    Cli traced = run(source, "--trace-nan");
    assertThat(traced.exitCode()).as(traced.err()).isZero();
    return traced
        .err()
        .lines()
        .filter(line -> line.contains("k.mx:"))
        .map(line -> line.replaceFirst(".*k\\.mx:(\\d+):\\d+", "$1"))
        .toList();
  }

  @Test
  void onlyWhatReachesAResultIsBlamed() throws Exception {
    assertThat(
            traced(
                """
                root(x) = sqrt(x)
                @noinline twice(x) = 2root(x)
                @matexpr function f(g::SVector{3})
                    level = g[3] > 5 ? root(g[1]) : 0.0
                    chosen = ifelse(g[3] > 5, log(g[2]), 1 / (1 / (g[3] - 1)))
                    roots = log.(g)
                    twice(g[1]) + level + chosen + (Diagonal([1.0, 2, 3]) * roots)[3]
                end
                f([-1.0, -2, 1])
                f([1.0, -2, 1])
                """))
        .containsExactly(
            "1: warning: NaN first arises here, from sqrt(-1.0)",
            "2: note: in this call of root",
            "7: note: in this call of twice",
            "9: note: in this call of f");
  }

  @Test
  void eachEntryOfAChoiceHasItsOwnSide() throws Exception {
    String source =
        """
        @matexpr function f(g::SVector{2})
            roots = sqrt.(g)
            logs = log.(g)
            ifelse.(g .> 0, roots, logs)
        end
        f([-1.0, 1])
        """;
    assertThat(traced(source))
        .containsExactly(
            "3: warning: NaN first arises here, from log(-1.0)", "6: note: in this call of f");
    assertThat(run(source + "f([1.0, 2, 3])", "--trace-nan").err()).contains("log(-1.0)", "error");
  }

  @Test
  void aSlopeIsTracedToItsOperation() throws Exception {
    assertThat(
            traced(
                """
                @matexpr function f(x::SVector{2})
                    squares = sum(x .^ 2)
                    r = sqrt(squares)
                    deriv(3r + x[1], x)
                end
                f([0.0, 0])
                """))
        .containsExactly(
            "3: warning: a slope of NaN first arises here, from sqrt(0.0)",
            "4: note: this derivative needs it",
            "6: note: in this call of f");
  }

  @Test
  void anInfinityComesBeforeTheNaNThatItMakes() throws Exception {
    assertThat(
            traced(
                """
                @matexpr function f(x, y)
                    steep = 1 / x
                    sin(steep) + y
                end
                f(0.0, 1.0)
                f(1.0, NaN)
                """))
        .containsExactly(
            "2: warning: Inf first arises here, from 1.0 / 0.0",
            "5: note: in this call of f",
            "6: warning: NaN is passed to f here, or is a constant that it returns");
  }

  @Test
  void showPrintsWhatRunsAndLeavesTheCAlone() throws Exception {
    String source =
        """
        @matexpr function f(v::SVector{2}, x)
            while x > 1
                x = @show x / 2
                x > 1.2 && @show v
                @show x < 1 2x
            end
            x < 0 && error("negative")
            x
        end
        f([1.0, 2], 3.0)
        f([1.0, 2], @show(-1.0))
        """;
    assertThat(run(source).out())
        .isEqualTo(
            """
            x / 2 = 1.5
            v = [1.0, 2.0]
            x < 1 = false
            2x = 3.0
            x / 2 = 0.75
            x < 1 = true
            2x = 1.5
            0.75
            -1.0 = -1.0
            """);
    assertThat(run(source, "--json").out()).isEqualTo("0.75\n");
    Path file = folder.resolve("k.mx");
    String withShow = Cli.run("render", file).out();
    Files.writeString(file, source.replace("= @show", "=").replaceAll(".*@show .*", ""));
    assertThat(Cli.run("render", file).out()).contains("while").isEqualTo(withShow);
  }

  @Test
  void theCHasTheSourcesNamesAndLines() throws Exception {
    String source =
        """
        @matexpr function f(x::SVector{2}, n)
            θ = sin(x[1])
            int = θ * n
            cos_, t0, f_SIZE_x, ll_mul_f64 = cos(int), exp(θ), log(n), tan(n)
            v = x .* cos_ .+ t0
            θ = sum(v) * f_SIZE_x * ll_mul_f64
            θ, deriv(θ, n)
        end
        """;
    NativeProgram program = new NativeProgram(folder);
    program.compile(source, "--batch");
    String c = Files.readString(folder.resolve("k.c"));
    assertThat(c)
        .containsPattern("/\\* k\\.mx:2 \\*/\n.* = x\\[0\\];\n  const double theta_ = sin\\(")
        .contains("double int_ = ", "double t0 = exp(", "double v_2 = ", "; /* f_SIZE_x */");
    assertThat(program.printedBy("double x[] = {0, 1}, y, z; f(x, 1, &y, &z); printf(\"%g\", y);"))
        .isEqualTo("0");

    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    new NativeProgram(elsewhere).compile(source, "--batch");
    assertThat(elsewhere.resolve("k.c")).hasContent(c);
  }

  @Test
  void aFilesNameStaysInItsComment() {
    SourceFile file =
        new SourceFile("*/odd\n" + Character.toString(0x202e) + ".mx", "@matexpr f(x) = sin(x)");
    assertThat(new Compiler(Options.DEFAULTS).compile(file).selfContained())
        .contains("  /* odd  .mx:1 */\n");
  }
}
