package dev.loopless.front.api;

import dev.loopless.matrix.Kernel;
import dev.loopless.source.Diagnostic;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One pass through a program. An error goes to the {@link #log}, and stops only its own part. */
public interface Elaboration {
  /** A value that {@code run} prints. */
  interface Result {
    String text(boolean asJson);
  }

  /**
   * Runs the program, handing on each result until there is an error.
   *
   * @return the false assertion that stopped it, which is an answer and no refusal
   */
  Optional<Diagnostic> run(Consumer<Result> results);

  /** Has {@link #run} tell more than the results. */
  void debug(Debugging debugging);

  /**
   * Each kernel that has no error. Of what has not run yet, only what defines something runs first.
   */
  List<Kernel> kernels();

  /** Finds the errors in those kernels that {@link #run} has not called. */
  void checkUncalledKernels();

  DiagnosticLog log();
}
