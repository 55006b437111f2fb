package dev.loopless.compiler;

import dev.loopless.uir.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What this machine's processor can run. */
public final class Host {
  private Host() {}

  /** The target that {@code native} stands for. */
  public static Target best() {
    return Stream.of(Target.AVX512, Target.AVX2, Target.NEON)
        .filter(Host::runs)
        .findFirst()
        .orElse(Target.PORTABLE);
  }

  public static boolean runs(Target target) {
    return switch (target) {
      case PORTABLE -> true;
      case CUDA -> false;
      case AVX2 -> hasFlags("avx2", "fma");
      case AVX512 -> hasFlags("avx512f", "avx512dq", "avx512vl", "fma");
      case NEON -> "aarch64".equals(System.getProperty("os.arch"));
    };
  }

  private static boolean hasFlags(String... wanted) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("flags"))
          .limit(1)
          .anyMatch(line -> List.of(line.split(" ")).containsAll(List.of(wanted)));
    } catch (IOException notLinux) {
      return false;
    }
  }
}
