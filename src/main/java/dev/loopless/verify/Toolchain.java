package dev.loopless.verify;

import dev.loopless.c.Preamble;
import dev.loopless.compiler.Host;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Target;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Chooses what builds and runs a target's C on this machine, with the flags that a user has. */
final class Toolchain {
  private static final String ARM_COMPILER = "aarch64-linux-gnu-gcc";
  private static final String ARM_EMULATOR = "qemu-aarch64 -L /usr/aarch64-linux-gnu";

  private Toolchain() {}

  static CCompiler forProcessor(Target target, Settings settings) {
    boolean emulated = target == Target.NEON && !Host.runs(target);
    if (!emulated && !Host.runs(target) && settings.launcher().isEmpty()) {
      String name = target.name().toLowerCase(Locale.ROOT);
      throw new DiagnosticException(
          Diagnostic.error(null, "this processor cannot run " + name + " code")
              .withHelp("verify on one that can, or name an emulator with --launcher"));
    }
    CCompiler usual = emulated ? CCompiler.of(ARM_COMPILER) : CCompiler.local();
    return named(settings)
        .orElse(usual)
        .launchedBy(CCompiler.words(settings.launcher().orElse(emulated ? ARM_EMULATOR : "")))
        .optimizing()
        .with(Preamble.flags(target))
        .with(CCompiler.SANITIZERS);
  }

  static CCompiler forGpu(Settings settings) {
    return named(settings)
        .orElse(CCompiler.of("nvcc"))
        .launchedBy(CCompiler.words(settings.launcher().orElse("")));
  }

  private static Optional<CCompiler> named(Settings settings) {
    return settings.compiler().filter(line -> !line.isBlank()).map(CCompiler::of);
  }

  /** Refuses tools that fail with no kernel at all, so that their failure is not blamed on one. */
  static void requireWorking(CCompiler compiler) {
    try (ScratchFolder workspace = new ScratchFolder()) {
      Harness.build(workspace, LibmTrace.recording(compiler, workspace), "", List.of())
          .run(List.of(), Duration.ofMinutes(1));
    } catch (NativeFailure failure) {
      throw new DiagnosticException(
          Diagnostic.error(null, "cannot build and run even an empty program with the sanitizers")
              .withNote(null, String.valueOf(failure.getMessage()))
              .withHelp("install the compiler's sanitizer libraries, or name another with --cc"));
    }
  }
}
