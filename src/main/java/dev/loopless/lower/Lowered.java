package dev.loopless.lower;

import dev.loopless.uir.Kernel;
import dev.loopless.uir.Signature;

/** A kernel in UIR, and what its callers must know. */
public record Lowered(Kernel kernel, Signature signature) {
  /**
   * The arithmetic operations that the results need, a vector operation counting once and a fused
   * multiply-add twice. Loads, stores, shuffles and sign changes are not counted.
   */
  public long operations() {
    return OperationCount.of(kernel.graph());
  }
}
