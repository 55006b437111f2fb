package dev.loopless.lang.uir;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Node;
import dev.loopless.uir.NodeException;
import dev.loopless.uir.Output;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.UirFunction;
import java.util.ArrayList;
import java.util.List;

/**
 * A UIR file, read and checked as far as its errors allow.
 *
 * @param units one or more; plain UIR has exactly one
 * @param diagnostics its static errors, from the top down
 */
public record UirProgram(
    SourceFile file, UirDialect dialect, List<KernelText> units, List<Diagnostic> diagnostics) {
  /** Reads any text, even a half-written file. */
  public static UirProgram read(SourceFile file) {
    return new ProgramReader(file).read();
  }

  /**
   * Reads a file that must be valid.
   *
   * @throws DiagnosticException with its static errors
   */
  public static UirProgram readValid(SourceFile file) {
    UirProgram program = read(file);
    if (!program.diagnostics.isEmpty()) {
      throw new DiagnosticException(program.diagnostics);
    }
    return program;
  }

  /** The units that are not routines. */
  public List<KernelText> kernels() {
    return units.stream().filter(unit -> !unit.isRoutine()).toList();
  }

  /**
   * The last version of every buffer of a valid program, when each starts with its data.
   *
   * @throws DiagnosticException if one needs a value that has a run-time error
   */
  public List<Output> outputs() {
    List<Output> outputs = new ArrayList<>();
    for (KernelText unit : kernels()) {
      UirFunction kernel = unit.kernel();
      List<Node> results = kernel.results();
      Interpreter interpreter = new Interpreter(kernel.graph());
      try {
        for (int slot = 0; slot < results.size(); slot++) {
          outputs.add(
              new Output(
                  kernel, kernel.parameters().get(slot), interpreter.value(results.get(slot))));
        }
      } catch (NodeException e) {
        throw new DiagnosticException(unit.locate(e));
      }
    }
    return outputs;
  }
}
