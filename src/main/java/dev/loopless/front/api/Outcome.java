package dev.loopless.front.api;

/** How a command ended. */
public enum Outcome {
  SUCCESS(0),
  /** The input was valid, but an assert or a check failed. */
  FAILED(1),
  BAD_INPUT(2),
  /** Nothing failed, but a check could not be made. */
  NOT_CHECKED(3),
  /** A bug of ours. */
  INTERNAL_ERROR(70);

  private final int exitCode;

  Outcome(int exitCode) {
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }
}
