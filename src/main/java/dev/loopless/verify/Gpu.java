package dev.loopless.verify;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.time.Duration;
import java.util.List;

/** Finds out whether CUDA code can run here. */
final class Gpu {
  private static final String PROBE =
      """
      #include <cuda_runtime_api.h>

      int main(void) {
        int count = 0;
        return cudaGetDeviceCount(&count) != cudaSuccess || count == 0;
      }
      """;

  private Gpu() {}

  static boolean isPresent(CCompiler nvcc) {
    try (ScratchFolder workspace = new ScratchFolder()) {
      List<String> probe = nvcc.build(workspace, List.of(workspace.write("probe.c", PROBE)));
      return workspace.run(probe, Duration.ofMinutes(1)).succeeded();
    } catch (NativeFailure failure) {
      throw new DiagnosticException(
          Diagnostic.error(null, "cannot build even an empty CUDA program")
              .withNote(null, String.valueOf(failure.getMessage())));
    }
  }
}
