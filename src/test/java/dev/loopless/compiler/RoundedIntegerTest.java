package dev.loopless.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import dev.loopless.testing.NativeProgram;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where Julia's {@code floor(Int, x)} throws, no kernel gives a plausible number. */
class RoundedIntegerTest {
  @TempDir Path folder;

  /** What each body gives for 2.5, NaN and 1e300, or "fails". */
  private String results(String returned, List<String> bodies) throws Exception {
    StringBuilder source =
        new StringBuilder(
            """
            const table = [1.5, 2.5, 3.5, 4.5, 5.5]
            @noinline twice(x) = 2floor(Int, x)
            @noinline third(k) = k ÷ 3
            """);
    StringBuilder calls = new StringBuilder("const double xs[] = {2.5, NAN, 1e300}; double y;\n");
    for (int at = 0; at < bodies.size(); at++) {
      source.append(
          "@matexpr function f%s(x)\nk = floor(Int, x)\n%s\nend\n".formatted(at, bodies.get(at)));
      calls.append(
          """
          for (int i = 0; i < 3; i++) {
            if (f%s(xs[i], &y)%s) printf("fails"); else printf("%%g", fabs(y));
            putchar(i < 2 ? ' ' : '\\n');
          }
          """
              .formatted(at, returned.equals("void") ? ", 0" : ""));
    }
    NativeProgram program = new NativeProgram(folder);
    String header = program.compile(source.toString());
    for (int at = 0; at < bodies.size(); at++) {
      assertThat(header).contains(returned + " f" + at + "(");
    }
    return program.printedBy(calls.toString());
  }

  @Test
  void aNaNReachesTheResultOfAKernelThatCannotFail() throws Exception {
    assertThat(
            results(
                "void",
                List.of(
                    "mod(3k, 4) + 0.5",
                    "third(twice(x))",
                    "sum([1 2; 3 4] * [k, sign(k)])",
                    "7 ÷ (k - 2)",
                    "isnan(x) ? 9 : 2clamp(k, 0, 4)",
                    "table[clamp(k, 1, 5)]",
                    "(1.5, 2.5)[mod1(k, 2)]",
                    "k < 1 && return 0.0; k > 5 && return 9.0; table[k]",
                    "bins = zeros(3); bins[clamp(k, 1, 3)] = 1; bins[2]")))
        .isEqualTo(
            """
            2.5 nan nan
            1 nan nan
            14 nan nan
            nan nan nan
            4 9 8
            2.5 nan 5.5
            2.5 nan nan
            2.5 nan 9
            1 nan 0
            """);
  }

  @Test
  void aKernelFailsWhereNoNaNCanStand() throws Exception {
    assertThat(
            results(
                "int",
                List.of(
                    "s = 0.0; for i in 1:k; s += i; end; s",
                    "while k > 0; k -= 3; end; k",
                    "n = 0; s = 0.0; while s < x && s < 9 || s == 0; s += 1; n += k; end; n",
                    "table[k % 4 + 1]")))
        .isEqualTo(
            """
            3 fails fails
            1 fails fails
            6 fails fails
            3.5 fails fails
            """);
  }

  @Test
  void runPrintsNoSuchInteger() throws Exception {
    Path file = Files.writeString(folder.resolve("k.mx"), "@matexpr f(x) = 2floor(Int, x)\nf(NaN)");
    assertThat(Cli.run("run", file).err()).contains("InexactError");
  }
}
