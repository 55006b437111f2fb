package dev.loopless.verify;

/** C did not compile, or what was built from it crashed or hung. The message says how. */
public final class NativeFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  NativeFailure(String message) {
    super(message);
  }
}
