package dev.loopless.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** verify builds as a user does. gcc for 64-bit Arm always has a fused multiply-add to use. */
@Tag("toolchain")
class VerifyFusingTest {
  private static final String KERNEL =
      "@matexpr f(u::SVector{3}, v::SVector{3}) = u[1] * u[2] - v[1] * v[2], dot(u, v)";

  private static final String UNDO_THE_GUARD =
      """
      for word; do
        case $word in */kernels.c) sed -i 's/__builtin_fma(a, b, -0.0)/a * b/' "$word";; esac
      done
      """;

  @TempDir Path folder;

  @Test
  void productsThatMayFusePass() throws IOException {
    Cli run = verify("", "--batch");
    assertThat(run.out())
        .contains("bits with -ffp-contract=off, and differ by rounding without")
        .contains("interpreter with -ffp-contract=off")
        .endsWith("no mismatch\n");
  }

  @Test
  void aWrittenProductThatFusesIsFound() throws IOException {
    assertThat(verify(UNDO_THE_GUARD).err()).contains("differs from the interpreter", "result1[0]");
  }

  private Cli verify(String prelude, String... flags) throws IOException {
    String script = prelude + "exec aarch64-linux-gnu-gcc \"$@\"";
    Path compiler = Files.writeString(folder.resolve("cc.sh"), script);
    Path file = Files.writeString(folder.resolve("f.mx"), KERNEL);
    String emulator = "qemu-aarch64 -L /usr/aarch64-linux-gnu";
    return Cli.run("verify", file, "--cc", "sh " + compiler, "--launcher", emulator, flags);
  }
}
