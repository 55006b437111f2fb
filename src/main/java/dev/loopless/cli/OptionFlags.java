package dev.loopless.cli;

import dev.loopless.compiler.Host;
import dev.loopless.compiler.Options;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flags that shape generated code, shared by every command that compiles. */
final class OptionFlags {
  enum TargetName {
    PORTABLE,
    AVX2,
    AVX512,
    NEON,
    CUDA,
    NATIVE
  }

  enum FloatName {
    F64,
    F32
  }

  @Option(
      names = "--target",
      paramLabel = "T",
      description = "portable (the default), avx2, avx512, neon, native or cuda.")
  TargetName target = TargetName.PORTABLE;

  @Option(names = "--float", paramLabel = "f64|f32", description = "The float type (default f64).")
  FloatName floatType = FloatName.F64;

  @Option(names = "--layout", paramLabel = "col|row", description = "Matrix order (default col).")
  Layout layout = Options.DEFAULTS.layout();

  @Option(names = "--prefix", paramLabel = "P", description = "Put P before each kernel's C name.")
  String prefix = Options.DEFAULTS.prefix();

  @Option(
      names = "--max-ops",
      paramLabel = "N",
      description = "Refuse a kernel of more than N operations (default 1000000).")
  long maxOperations = Options.DEFAULTS.maxOperations();

  @Option(names = "--batch", description = "Also write NAME_batch, which runs many instances.")
  boolean batch;

  @Option(
      names = "--shared",
      paramLabel = "A",
      split = ",",
      description = "Arguments that all instances of a batch share.")
  List<String> shared = new ArrayList<>();

  Options options() {
    return new Options(
        target == TargetName.NATIVE ? Host.best() : Target.valueOf(target.name()),
        DType.valueOf(floatType.name()),
        layout,
        prefix,
        maxOperations,
        batch,
        shared.stream().map(String::strip).toList());
  }
}
