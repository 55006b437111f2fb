package dev.loopless.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verify, given a C compiler that builds faulty C in place of the generated kernel. */
class PlantedFaultsTest {
  private static final String KERNEL =
      """
      @matexpr function turn(D, x, a)
          @declare begin
              input(D, (2, 2), Diagonal())
              input(x, 2)
          end
          y = [max(D[1, 1], x[2]), sin(a) * x[1]]
          z = [x[1] / D[2, 2], 0]
          return y, z
      end
      turn([1 0; 0 2], [3, 4], 123.0)
      """;

  private static final String RIGHT_C =
      """
      #include <math.h>
      #include <stdint.h>
      static double larger(double a, double b) { return a != a || a > b || (a == b && signbit(b)) ? a : b; }
      void turn(const double *D, const double *x, double a, double *y, double *z) {
        const double x1 = x[0], x2 = x[1];
        y[0] = larger(D[0], x2);
        y[1] = sin(a) * x1;
        z[0] = x1 / D[3];
        z[1] = 0;
      }
      """;

  @TempDir Path folder;

  @Test
  void rightCPassesWhoeverWroteIt() throws IOException {
    Cli run = verify(RIGHT_C);
    assertThat(run.err()).isEmpty();
    assertThat(run.exitCode()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sin(a)      | cos(a)                            | differs from the interpreter
          x1 / D[3]   | x1 * (1 / D[3])                   | z[0] is
          z[1] = 0;   | ;                                 | z[1] is not written
          z[1] = 0;   | z[1] = -0.0;                      | z[1] is -0.0, but should be 0.0
          z[1] = 0;   | z[1] = a == 123;                  | on call 1 in the file: turn([1.0 0.0; 0.0 2.0], [3.0, 4.0], 123.0)
          z[1] = 0;   | z[1] = 0; *(double *)x = 5;       | the input x[0] is 5.0
          z[1] = 0;   | z[1] = D[1];                      | with NaN in the entries that a structure fixes
          z[1] = 0;   | z[1] = (uintptr_t)x % 16;         | with unaligned arrays
          sin(a) * x1 | sin(a) * x[0]                     | with y in place of x
          larger(D[0] | fmax(D[0]                         | but should be NaN
          z[1] = 0;   | z[1] = 0; z[2] = 0;               | turn fails
          z[1] = 0;   | z[1] = 0 * (int)(1e10 * a);       | outside the range of representable values
          z[1] = 0;   | z[1] = ;                          | does not compile
          """)
  void aFaultIsFound(String right, String wrong, String report) throws IOException {
    assertThat(RIGHT_C).contains(right);
    Cli run = verify(RIGHT_C.replace(right, wrong));
    assertThat(run.err()).contains(report);
    assertThat(run.out()).doesNotContain("agree");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  private Cli verify(String c) throws IOException {
    Files.writeString(folder.resolve("planted.c"), c);
    Path compiler =
        Files.writeString(
            folder.resolve("cc.sh"),
            """
            for word; do
              case $word in */kernels.c) [ -s "$word" ] && cp "$(dirname "$0")/planted.c" "$word";; esac
            done
            exec cc "$@"
            """);
    return Cli.run(
        "verify", Files.writeString(folder.resolve("turn.mx"), KERNEL), "--cc", "sh " + compiler);
  }
}
