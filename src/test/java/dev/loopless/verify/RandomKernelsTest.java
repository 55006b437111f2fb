package dev.loopless.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import dev.loopless.testing.RandomKernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole compiler, down to running C, on generated programs. */
class RandomKernelsTest {
  @Test
  void passVerifyOnTheBestTarget(@TempDir Path folder) throws IOException {
    StringBuilder program = new StringBuilder();
    for (int seed = 0; seed < 8; seed++) {
      RandomKernel kernel = new RandomKernel(seed);
      String source = kernel.returning("f, deriv(f, x), deriv(sum(f), A)") + kernel.call();
      program.append(source.replace("generated(", "generated" + seed + "("));
    }
    Path file = Files.writeString(folder.resolve("generated.mx"), program);
    Cli run = Cli.run("verify", file, "--target", "native", "--samples", 14);
    assertThat(run.err()).isEmpty();
    assertThat(run.out()).doesNotContain("NOT CHECKED").endsWith("no mismatch\n");
  }
}
