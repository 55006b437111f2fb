package dev.loopless.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Host;
import dev.loopless.testing.Cli;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A batch of any size runs, and is right, in a thread with 64 KB of stack. */
class SmallStackTest {
  /** Whole numbers keep the results exact. One batch has a remainder, and one would be tiled. */
  private static final String MAIN =
      """
      #include <pthread.h>
      #include "k.h"
      static double x[SIZE * 512], w[SIZE], k[512];
      static void *work(void *wrong) {
        for (int n = 509; n <= 512; n += 3) {
          for (int i = 0; i < SIZE * n; i++) x[i] = i;
          for (int i = 0; i < SIZE; i++) w[i] = i % 7;
          for (int i = 0; i < n; i++) k[i] = i % 5;
          f_batch(n, x, w, k, x);
          for (int i = 0; i < SIZE * n; i++)
            if (x[i] != w[i / n] * (i - k[i % n])) return wrong;
        }
        return 0;
      }
      int main(void) {
        pthread_attr_t small;
        pthread_t thread;
        void *wrong;
        pthread_attr_init(&small);
        pthread_attr_setstacksize(&small, 64 << 10);
        return pthread_create(&thread, &small, work, x) || pthread_join(thread, &wrong) || wrong;
      }
      """;

  @Test
  void aKernelWhoseLargestTileWouldNotFit() {
    check("cc -O1", 100, "ll_tile_f");
  }

  @Tag("toolchain")
  @ParameterizedTest
  @CsvSource({
    "gcc -O2 -fopenmp, 100, ll_tile_f",
    "clang -O2, 100, ll_tile_f",
    "gcc -O1 -fopenmp, 800, ll_one_f",
    "gcc -O1, 3400, ll_one_f"
  })
  void whateverIsTooLargeForTheStack(String compiler, int size, String function) {
    check(compiler, size, function);
  }

  private static void check(String compiler, int size, String function) {
    try (ScratchFolder workspace = new ScratchFolder()) {
      String program = "@matexpr f(x::SVector{%1$s}, w::SVector{%1$s}, k) = w .* (x .- k)";
      Path file = workspace.write("k.mx", program.formatted(size));
      Cli.run("compile", file, "-o", file.getParent(), "--target", "native", "--shared", "w");
      assertThat(workspace.path("k.c")).content().contains(function);
      List<String> command =
          CCompiler.of(compiler)
              .with(Preamble.flags(Host.best()))
              .with("-pthread", "-fstack-clash-protection")
              .with("-DSIZE=" + size)
              .launchedBy("env", "OMP_STACKSIZE=64K")
              .build(workspace, List.of(workspace.path("k.c"), workspace.write("main.c", MAIN)));
      Finished finished = workspace.run(command, Duration.ofMinutes(1));
      assertThat(finished.succeeded()).as(finished::failure).isTrue();
    }
  }
}
