package dev.loopless.matrix;

import java.util.List;

/** Runs kernels for a front end, which cannot depend on the later stages itself. */
public interface KernelRunner {
  /**
   * The {@link Kernel#results} of a freshly elaborated kernel, for arguments of its inputs' types.
   */
  List<Values> evaluate(Kernel kernel, List<Values> arguments);
}
