package dev.loopless.verify;

import dev.loopless.c.print.Prototype;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** A program, built around the C of some kernels, that calls them on buffers given from Java. */
public final class Harness {
  private final ScratchFolder workspace;
  private final List<UirFunction> kernels;
  private final List<String> program;

  private Harness(ScratchFolder workspace, List<UirFunction> kernels, List<String> program) {
    this.workspace = workspace;
    this.kernels = kernels;
    this.program = program;
  }

  /**
   * Builds the program. It lasts until the workspace is closed or used for another build.
   *
   * @param source C that defines the kernels' functions, ours or anyone's. A header that it
   *     includes must be in the workspace.
   * @throws NativeFailure if it does not compile
   */
  public static Harness build(
      ScratchFolder workspace, CCompiler compiler, String source, List<UirFunction> kernels) {
    workspace.write("loopless-calls.inc", dispatch(kernels));
    List<Path> sources =
        List.of(
            workspace.write("kernels.c", source),
            workspace.write("harness.c", SourceFile.resource(Harness.class, "harness.c").text()));
    return new Harness(workspace, kernels, compiler.build(workspace, sources));
  }

  /**
   * Makes the calls in one process.
   *
   * @return for each call, the last contents of each parameter
   * @throws NativeFailure if the program crashes or passes the limit
   */
  public List<List<long[]>> run(List<Call> calls, Duration limit) {
    return runPrinting(calls, limit).results();
  }

  /** The results of some calls, and what the program wrote to its standard output. */
  public record Run(List<List<long[]>> results, String printed) {}

  public Run runPrinting(List<Call> calls, Duration limit) {
    List<String> command = new ArrayList<>(program);
    command.add(workspace.write("calls", CallFile.encode(calls, kernels)).toString());
    command.add(workspace.write("results", "").toString());
    Finished finished = workspace.run(command, limit);
    if (!finished.succeeded()) {
      throw new NativeFailure("the compiled C " + finished.failure());
    }
    return new Run(CallFile.decode(calls, workspace.read("results")), finished.out());
  }

  private static String dispatch(List<UirFunction> kernels) {
    StringBuilder prototypes = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    for (int k = 0; k < kernels.size(); k++) {
      UirFunction kernel = kernels.get(k);
      List<String> arguments = new ArrayList<>();
      for (BufferParameter parameter : kernel.parameters()) {
        String pointer = "(" + ScalarSyntax.type(parameter.buffer().dtype()) + " *)";
        String follow = parameter.role() == Role.VALUE ? "*" : "";
        arguments.add(follow + pointer + "LOOPLESS_arrays[" + arguments.size() + "]");
      }
      OptionalInt status = kernel.statusSlot();
      String taker = status.isPresent() ? "*" + arguments.remove(status.getAsInt()) + " = " : "";
      prototypes.append(Prototype.of(kernel)).append(";\n");
      cases.append(
          "  if (LOOPLESS_kernel == %s) %s(%s);\n"
              .formatted(k, taker + kernel.name(), String.join(", ", arguments)));
    }
    return prototypes
        + "static void LOOPLESS_call(int64_t LOOPLESS_kernel, void **LOOPLESS_arrays) {\n"
        + "  (void)LOOPLESS_kernel;\n  (void)LOOPLESS_arrays;\n"
        + cases
        + "}\n";
  }
}
