package dev.loopless.front.api;

import dev.loopless.abi.Signature;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Target;
import java.util.List;

/** The stages after elaboration, with their options, as the compiler lends them to a language. */
public interface Backend extends KernelRunner {
  DType floatType();

  Target target();

  /** How the options say that a function is called. */
  EntryCall call();

  /** Starts a pass through a program, in the float type that the options or else it asks for. */
  Elaboration start(LoadedProgram program);

  /** An elaborated kernel after differentiation and simplification. */
  Kernel simplified(Kernel elaborated);

  Signature signature(Kernel simplified);

  /** The arithmetic of a simplified kernel's C function. */
  long operations(Kernel simplified);

  /** Refuses a simplified kernel if one of its results needs a slope that does not exist. */
  void requireSlopes(Kernel simplified);

  /**
   * Logs what {@code compile} would say of a file's elaborated kernels, or refuses them as it
   * would.
   */
  void check(List<Kernel> elaborated, DiagnosticLog log);
}
