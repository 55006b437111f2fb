package dev.loopless.front.api;

import dev.loopless.matrix.KernelRunner;
import dev.loopless.scalar.DType;
import dev.loopless.source.SourceFile;
import java.util.List;

/** A file of a {@link MatrixLanguage} with all that it needs, parsed and resolved. */
public interface LoadedProgram {
  /** The files on disk that it needs: the main one, other sources, and their manifests. */
  List<SourceFile> inputs();

  /** A new log, which holds the errors of parsing and resolving. */
  DiagnosticLog newLog();

  /**
   * Starts a pass. The evaluator is handed each call of a kernel, and other values as nameless
   * kernels.
   */
  Elaboration elaborate(DType floatType, KernelRunner evaluator);

  /** The same in the float type that the program itself asks for. */
  default Elaboration elaborate(KernelRunner evaluator) {
    return elaborate(DType.F64, evaluator);
  }

  /** What {@code explain --stage syntax} prints. */
  String syntaxText();

  /** What {@code explain --stage bindings} prints. */
  String bindingsText();

  /** What {@code simplify} prints. */
  String simplifiedText(Backend backend);
}
