package dev.loopless.c;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@code compile --batch} and {@code --target cuda} as users meet them. */
class BatchCommandTest {
  private static final String EXAMPLE = "examples/particles.mx";

  private final ScratchFolder workspace = new ScratchFolder();

  @AfterEach
  void removeFiles() {
    workspace.close();
  }

  @Test
  void theParticleFilterFindsTheRobot() {
    assertThat(compile(EXAMPLE, "--batch", "--shared=odometry,beacons,ranges,σ").err()).isEmpty();
    CCompiler compiler =
        CCompiler.local()
            .with(CCompiler.WARNINGS)
            .with("-std=c11", "-O2", "-Werror", "-I" + workspace.path(""));
    List<Path> sources = List.of(workspace.path("particles.c"), Path.of("examples/particles.c"));
    Finished filter = workspace.run(compiler.build(workspace, sources), Duration.ofMinutes(1));
    assertThat(filter.out()).contains("at the start: 20 m", "after 40 steps: 0.");
    assertThat(filter.succeeded()).isTrue();
  }

  @Test
  void sharedArgumentsKeepTheirFormAndTheOthersArePointers() {
    compile(EXAMPLE, "--batch", "--float=f32");
    assertThat(workspace.path("particles.h"))
        .content(UTF_8)
        .contains("_batch(size_t n, const float *pose,", "const float *sigma,", "at sigma[b]");
    compile(EXAMPLE, "--target=cuda", "--shared=sigma");
    assertThat(workspace.path("particles.h"))
        .content(UTF_8)
        .contains("double sigma, double *moved, double *weight, cudaStream_t stream);");
    assertThat(workspace.path("particles.cu")).exists();
  }

  @Test
  void aMisspeltSharedArgumentIsRefused() {
    Cli refused = compile(EXAMPLE, "--batch", "--shared=becons");
    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains("did you mean beacons?");
    assertThat(workspace.path("particles.h")).doesNotExist();
  }

  @Test
  void aKernelNamedLikeAnothersBatchIsRefused() {
    Path file =
        workspace.write(
            "two.mx",
            "@matexpr function f(x)\n  x\nend\n@matexpr function f_batch(x)\n  2x\nend\n");
    assertThat(compile(file).exitCode()).isZero();
    assertThat(compile(file, "--batch").err())
        .contains("two.mx:4:19: error: f_batch is also the name of the batch function of f");
  }

  private Cli compile(Object file, String... flags) {
    return Cli.run("compile", file, "-o", workspace.path(""), flags);
  }
}
