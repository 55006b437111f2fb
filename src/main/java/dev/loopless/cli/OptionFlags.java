package dev.loopless.cli;

import dev.loopless.c.wrap.Wrapper;
import dev.loopless.compiler.GivenOptions;
import dev.loopless.compiler.GivenOptions.FloatName;
import dev.loopless.compiler.GivenOptions.TargetName;
import dev.loopless.compiler.Optimization;
import dev.loopless.front.api.EntryCall;
import dev.loopless.project.Input;
import dev.loopless.project.Inputs;
import dev.loopless.uir.Layout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that find a program and shape its code, shared by every command that compiles. */
final class OptionFlags {
  static final String PROGRAM = "A source file or an entry point.";

  @Option(
      names = "--target",
      paramLabel = "T",
      description = "portable (the default), avx2, avx512, neon, native or cuda.")
  @Nullable TargetName target;

  @Option(
      names = "--float",
      paramLabel = "f64|f32",
      description = "The float type (default: f64, or f32 for single arguments).")
  @Nullable FloatName floatType;

  @Option(names = "--layout", paramLabel = "col|row", description = "Matrix order (default: col).")
  @Nullable Layout layout;

  @Option(
      names = "--optimize",
      paramLabel = "speed|size",
      description = "Straight-line code (the default), or loops that take little room.")
  @Nullable Optimization optimization;

  @Option(names = "--prefix", paramLabel = "P", description = "Put P before each kernel's C name.")
  @Nullable String prefix;

  @Option(
      names = "--max-ops",
      paramLabel = "N",
      description = "Refuse a kernel of more than N operations (default: 1000000).")
  @Nullable Long maxOperations;

  @Option(names = "--batch", description = "Also write NAME_batch, which runs many instances.")
  @Nullable Boolean batch;

  @Option(
      names = "--shared",
      paramLabel = "ARG",
      split = ",",
      description = "Arguments that all instances of a batch share. Implies --batch.")
  @Nullable List<String> shared;

  @Option(
      names = "--wrap",
      paramLabel = "TOOL",
      split = ",",
      description = "Also write bindings for python, casadi, mex, eigen or ceres.")
  @Nullable List<Wrapper> wrappers;

  @Option(
      names = "--args",
      paramLabel = "LIST",
      description = "Example arguments of a MATLAB function, as in \"zeros(3,1), 2\".")
  @Nullable String arguments;

  @Option(
      names = "--nargout",
      paramLabel = "N",
      description = "How many of its outputs are asked for (default: all that are named).")
  @Nullable Integer outputs;

  @Option(
      names = "--path",
      paramLabel = "DIR",
      description = "A folder to search for MATLAB files, after the file's own.")
  List<Path> path = new ArrayList<>();

  @Option(
      names = "--fixed",
      paramLabel = "PLACE",
      description = "An argument, or part of one, that always has its example's value.")
  List<String> fixed = new ArrayList<>();

  @Option(
      names = "--jacobian",
      paramLabel = "OUT:IN",
      description = "Give a MATLAB function one more output, dOUT_dIN.")
  List<String> jacobians = new ArrayList<>();

  @Option(
      names = "--project",
      paramLabel = "DIR",
      description = "Where to find entry points (default: the current folder or one above).")
  Path project = Path.of("");

  Inputs inputs() {
    return new Inputs(
        project,
        new GivenOptions(
            target,
            floatType,
            layout,
            prefix,
            maxOperations,
            batch,
            shared,
            wrappers,
            optimization,
            new EntryCall(arguments, outputs, path, fixed, jacobians)));
  }

  Input input(Path argument) {
    return inputs().named(argument);
  }
}
