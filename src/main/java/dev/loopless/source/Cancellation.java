package dev.loopless.source;

import java.util.concurrent.CancellationException;

/** Lets long work be given up by interrupting its thread, as an editor does at the next edit. */
public final class Cancellation {
  private Cancellation() {}

  /** Throws a {@link CancellationException} if this thread was interrupted. */
  public static void check() {
    if (Thread.interrupted()) {
      throw new CancellationException();
    }
  }
}
