package dev.loopless.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import dev.loopless.testing.NativeProgram;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What is proved about indices, and the C for them. {@code run_time_indices.mx} holds values to
 * Julia.
 */
class RunTimeIndexTest {
  private static final String TABLE =
      """
      const xs = [i^2 / 1000 for i in 1:1000]
      const ys = sqrt.(xs)
      @matexpr function curve(x)
          k = clamp(searchsortedlast(xs, x), 1, length(xs) - 1)
          y = ys[k] + (x - xs[k]) * (ys[k+1] - ys[k]) / (xs[k+1] - xs[k])
          y, deriv(y, x)
      end
      @matexpr nearest(x) = ys[round(Int, x)]
      @matexpr held(x) = ys[clamp(floor(Int, x) + 1, 1, 1000)] + floor(Int, x)
      """;

  @TempDir Path folder;

  private String headerOf(List<String> bodies) throws Exception {
    StringBuilder source = new StringBuilder("const order = [3, 1, 2, 3, 2]\n");
    for (int at = 0; at < bodies.size(); at++) {
      source.append(
          "@matexpr function f%s(v::SVector{3}, k::Int, x)\n%s\nend\n"
              .formatted(at, bodies.get(at)));
    }
    return new NativeProgram(folder).compile(source.toString());
  }

  @Test
  void anIndexThatIsProvedInsideCannotFail() throws Exception {
    assertThat(
            headerOf(
                List.of(
                    "v[clamp(k, 1, 3)]",
                    "v[min(max(floor(Int, x), 0) + 1, 3)]",
                    "v[mod(k, 3) + 1] + v[mod1(k, 3)] + v[(k & 1) + 2]",
                    "v[x > 0 ? 1 : 3] + v[1 + (x > 0)] + v[count(v[2:3] .> x) + 1]",
                    "1 <= k < 3 ? v[k+1] : x",
                    "(k < 1 || k > 3) && return x; v[k]",
                    "if k < 1; k = 1; elseif k > 3; k = 3; end; v[k]",
                    "v[order[clamp(k, 1, 5)]] + v[searchsortedfirst([1.0, 2], x)]",
                    "for i in 1:min(k, 3), j in i+1:3; x += v[i] * v[j]; end; x",
                    "if k <= 3; for i in k:-1:2; x += v[i-1]; end; end; x",
                    "j = clamp(k, 1, 2); v[j:j+1]",
                    "v[clamp(k, 2, 7) ÷ 2] + k ÷ clamp(k, 1, 9)")))
        .doesNotContain("int f");
  }

  @Test
  void anIndexThatMayBeOutsideCanFail() throws Exception {
    assertThat(
            headerOf(
                List.of(
                    "v[clamp(k, 0, 3)]",
                    "v[clamp(k, 1, 3) + 1]",
                    "v[min(max(k, 0) + 1, 3)]",
                    "v[min(abs(k), 2) + 1]",
                    "v[k % 3 + 1]",
                    "v[mod(k, 4) + 1]",
                    "1 <= k <= 3 ? x : v[k]",
                    "k >= 1 || k <= 3 ? v[k] : x",
                    "1 <= k <= 3 ? v[k+1] : x",
                    "v[searchsortedlast([1.0, 2, 3], x)]",
                    "v[floor(Int, clamp(x, 1, 3))]",
                    "for i in 1:k; x += v[i]; end; x",
                    "for i in 1:min(k, 3); x += v[i+1]; end; x",
                    "j = clamp(k, 1, 3); v[j:j+1]",
                    "Int(x)")))
        .doesNotContain("void f");
  }

  @Test
  void aLargeTableIsSearchedByHalvingAndNoNumberIsUndefinedAsAnIndex() throws Exception {
    NativeProgram program = new NativeProgram(folder);
    program.compile(TABLE);
    assertThat(Files.readString(folder.resolve("k.c")).lines().filter(line -> line.contains(" = ")))
        .hasSizeLessThan(150);
    assertThat(
            program.printedBy(
                """
                const double xs[] = {NAN, INFINITY, -1e300, 1000.6, 250};
                for (int i = 0; i < 5; i++) {
                  double y, slope, near = -1, kept;
                  curve(xs[i], &y, &slope);
                  held(xs[i], &kept);
                  int status = nearest(xs[i], &near);
                  printf("%d %.4g %d %.4g %.4g\\n", isnan(y) != 0, slope, status, near, fabs(kept));
                }
                """))
        .isEqualTo(
            """
            1 0.01582 1 -1 nan
            0 0.01582 1 -1 inf
            0 10.54 1 -1 1e+300
            0 0.01582 1 -1 1032
            0 0.03159 0 7.906 257.9
            """);
  }

  @Test
  void aViewAtARunTimeIndexIsAssignedThrough() throws Exception {
    String source =
        """
        @matexpr function f(x, k::Int)
            A = [x 2 3; 4 5 6.0]
            r = view(A, k, :); r[2] = 9; r .*= 2
            v = view(A, [k, 2]); v[1] = -1
            t = view(A', :, k); t[3] += 1
            A, r
        end
        f(1.0, 2)
        f(1.0, 1)
        """;
    assertThat(Cli.run("run", Files.writeString(folder.resolve("k.mx"), source)).out())
        .isEqualTo(
            """
            ([1.0 2.0 3.0; -1.0 18.0 13.0], [-1.0, 18.0, 13.0])
            ([-1.0 18.0 7.0; 4.0 5.0 6.0], [-1.0, 18.0, 7.0])
            """);
  }

  @Test
  void tablesSurviveBatchesSimplifyAndUirText() throws Exception {
    Path file = Files.writeString(folder.resolve("k.mx"), TABLE + "curve(77.7)\n");
    Cli verified = Cli.run("verify", file, "--target", "native", "--batch");
    assertThat(verified.exitCode()).as(verified.err()).isZero();
    Path simplified = Files.writeString(folder.resolve("s.mx"), Cli.run("simplify", file).out());
    assertThat(Cli.run("run", simplified)).isEqualTo(Cli.run("run", file));
    Path uir =
        Files.writeString(
            folder.resolve("k.uir"), Cli.run("explain", file, "--stage", "uir").out());
    assertThat(Cli.run("render", uir)).isEqualTo(Cli.run("render", file));
  }

  @Test
  @Tag("toolchain")
  void aCortexM4MakesAnIndexWithoutEmulatingDoubles() throws Exception {
    NativeProgram program = new NativeProgram(folder);
    program.compile("@matexpr digits(x) = floor(Int, x) % 1000003", "--float", "f32");
    program.run("arm-none-eabi-gcc -Os -mcpu=cortex-m4 -mfloat-abi=hard -c k.c");
    assertThat(program.run("arm-none-eabi-nm -u k.o")).contains("floorf").doesNotContain("f2lz");
    Path source = folder.resolve("k.c");
    Files.writeString(source, Files.readString(source).replace("#ifdef __arm__", "#if 1"));
    assertThat(
            program.printedBy(
                """
                int wrong = 0;
                for (float x = 0.3f, y; fabsf(x) < 4e18f; x *= -1.01f) {
                  digits(x, &y);
                  wrong += y != (float)((int64_t)floorf(x) % 1000003);
                }
                printf("%d", wrong);
                """))
        .isEqualTo("0");
  }
}
