package dev.loopless.verify;

/** How another program ended, and what it printed. */
public record Finished(int exitCode, boolean timedOut, String out, String err) {
  public boolean succeeded() {
    return !timedOut && exitCode == 0;
  }

  /** Why it did not succeed, as a clause that follows the program's name. */
  public String failure() {
    return timedOut
        ? "ran out of time"
        : "exited with " + exitCode + (err.isBlank() ? "" : ":\n" + err.stripTrailing());
  }
}
