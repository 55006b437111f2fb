package dev.loopless.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Host;
import dev.loopless.source.SourceFile;
import dev.loopless.testing.Cli;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A batch that is streamed past the caches is right, on a small stack and at any alignment. */
class LargeBatchTest {
  /**
   * Whole numbers keep the results exact. The arrays start inside a line, the odd size gives each
   * row another alignment, and the cells around the output must stay as they were.
   */
  private static final String MAIN =
      """
      #include <pthread.h>
      #include <stdlib.h>
      #include "k.h"
      static void *work(void *wrong) {
        const size_t most = (size_t)SIZE * (N + 1) + 4;
        REAL *x = (REAL *)malloc(most * sizeof *x) + 1, *apart = (REAL *)malloc(most * sizeof *x) + 3;
        REAL *k = malloc((N + 1) * sizeof *k);
        int32_t *status = calloc(N + 1, sizeof *status);
        for (int turn = 0; turn < 3; turn++) {
          const size_t n = N + turn % 2, cells = SIZE * n;
          REAL *y = turn == 2 ? x : apart;
          for (size_t i = 0; i < cells; i++) x[i] = y[i] = (REAL)(i % 8191);
          for (size_t i = 0; i < n; i++) k[i] = (REAL)(i % 11);
          y[-1] = y[cells] = -1;
      #if CAN_FAIL
          f_batch(n, x, k, y, status);
      #else
          f_batch(n, x, k, y);
      #endif
          for (size_t row = 0; row < SIZE; row++)
            for (size_t i = 0; i < n; i++) {
              const int fails = CAN_FAIL && k[i] == 0;
              const REAL was = (REAL)((row * n + i) % 8191);
              if ((status[i] != 0) != fails || y[row * n + i] != (fails ? was : was * k[i] + 1)) return wrong;
            }
          if (y[-1] != -1 || y[cells] != -1) return wrong;
        }
        return 0;
      }
      int main(void) {
        pthread_attr_t small;
        pthread_t thread;
        void *wrong;
        pthread_attr_init(&small);
        pthread_attr_setstacksize(&small, 64 << 10);
        return pthread_create(&thread, &small, work, &wrong) || pthread_join(thread, &wrong) || wrong;
      }
      """;

  @Test
  void theCopiesMayLieInTheOutput() {
    check("cc -O1", "f64", 48, 65536, false);
  }

  @Tag("toolchain")
  @ParameterizedTest
  @CsvSource({
    "gcc -O2, f64, 16, 131072, false",
    "gcc -O2 -fopenmp, f64, 16, 131072, true",
    "gcc -O2 -fopenmp, f32, 48, 131072, false",
    "clang -O2, f32, 48, 131072, true",
    "clang -O2, f64, 200, 65536, false"
  })
  void anyKernelIsRight(String compiler, String real, int size, int n, boolean canFail) {
    check(compiler, real, size, n, canFail);
  }

  private static void check(String compiler, String real, int size, int n, boolean canFail) {
    try (ScratchFolder workspace = new ScratchFolder()) {
      String program =
          "@matexpr function f(x::SVector{%s}, k)\n%s\nx .* k .+ 1\nend\n"
              .formatted(size, canFail ? "@assert k > 0" : "");
      Path file = workspace.write("k.mx", program);
      String flags = "--batch --float " + real + " --target ";
      // Only some targets stream, and they all do so from the same size on.
      Cli.run("compile", file, "-o", file.getParent(), (flags + "avx2").split(" "));
      String source = SourceFile.read(workspace.path("k.c")).text();
      Matcher fewest = Pattern.compile("n >= (\\d+) && ll_crowded").matcher(source);
      assertThat(fewest.find()).isTrue();
      assertThat(Integer.parseInt(fewest.group(1))).isLessThanOrEqualTo(n);

      Cli.run("compile", file, "-o", file.getParent(), (flags + "native").split(" "));
      List<String> command =
          CCompiler.of(compiler)
              .with(Preamble.flags(Host.best()))
              .with(CCompiler.WARNINGS)
              .with("-Werror", "-pthread", "-fstack-clash-protection")
              .with("-DSIZE=" + size, "-DN=" + n, "-DCAN_FAIL=" + (canFail ? 1 : 0))
              .with("-DREAL=" + (real.equals("f32") ? "float" : "double"))
              .launchedBy("env", "OMP_STACKSIZE=64K", "OMP_NUM_THREADS=3")
              .build(workspace, List.of(workspace.path("k.c"), workspace.write("main.c", MAIN)));
      Finished finished = workspace.run(command, Duration.ofMinutes(1));
      assertThat(finished.succeeded()).as(finished::failure).isTrue();
    }
  }
}
