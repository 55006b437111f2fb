package dev.loopless.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyBatchTest {
  private static final String KERNEL =
      """
      @matexpr function wave(x::SVector{2}, k)
          1.625 * atan.(k * x)
      end
      """;

  private static final String PLANT_FAULT =
      """
      for word; do
        case $word in */generated.c*) [ "${word%.o}" = "$word" ] && sed -i.old 's/1\\.625/1.626/' "$word";; esac
      done
      """;

  /** Stands in for nvcc, with a header that runs each launch on the processor. */
  private static final String NVCC =
      """
      [ "$1" = --fmad=false ] && shift
      [ "$1" = -c ] && set -- -x c++ "$@"
      exec gcc -ffp-contract=off -Isrc/test/resources/dev/loopless/c/cuda "$@"
      """;

  @TempDir Path folder;

  @Test
  void aRightBatchPasses() throws IOException {
    Cli run = verify("exec cc \"$@\"", "--shared", "k");
    assertThat(run.out())
        .contains("instances agree with the interpreter")
        .endsWith("no mismatch\n");
  }

  @Test
  void aFaultInTheBatchAloneIsFound() throws IOException {
    Cli run = verify(PLANT_FAULT + "exec cc \"$@\"", "--batch");
    assertThat(run.err()).contains("wave_batch differs from the interpreter at instance 0 of 1");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  @Tag("toolchain")
  @Test
  void deviceCodeIsRunAndCanFail() throws IOException {
    assertThat(verify(NVCC, "--target", "cuda").out())
        .contains("instances agree")
        .endsWith("no mismatch\n");
    assertThat(verify(PLANT_FAULT + NVCC, "--target", "cuda").exitCode()).isEqualTo(1);
  }

  @Tag("toolchain")
  @Test
  void withoutAGpuItSaysThatNothingRan() throws IOException {
    Cli run = verify(NVCC, "--target", "cuda", "--launcher", "false");
    assertThat(run.out()).contains("NOT CHECKED", "no GPU").doesNotContain("agree", "no mismatch");
    assertThat(run.exitCode()).isEqualTo(3);
  }

  private Cli verify(String compilerScript, String... flags) throws IOException {
    Path compiler = Files.writeString(folder.resolve("cc.sh"), compilerScript);
    Path file = Files.writeString(folder.resolve("wave.mx"), KERNEL);
    return Cli.run("verify", file, "--cc", "sh " + compiler, flags);
  }
}
