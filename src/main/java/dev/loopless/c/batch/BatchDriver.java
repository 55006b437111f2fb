package dev.loopless.c.batch;

import dev.loopless.abi.Signature;
import dev.loopless.c.print.TranslationUnit;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Target;

/** The function that users call to run a batch. */
public sealed interface BatchDriver permits CpuDriver, CudaDriver {
  static BatchDriver of(Batch batch, Signature signature) {
    return batch.instance().target() == Target.CUDA
        ? new CudaDriver(batch, signature)
        : new CpuDriver(batch, signature);
  }

  /** The declaration without its semicolon. */
  String prototype();

  /** Adds the function to a file, after everything that it calls. */
  void define(TranslationUnit unit);
}
