package dev.loopless.verify;

/** How another program ended, and what it printed. One that was stopped printed nothing. */
public record Finished(Ending ending, int exitCode, String out, String err) {
  public enum Ending {
    EXITED,
    TIMED_OUT,
    PRINTED_TOO_MUCH
  }

  public boolean succeeded() {
    return ending == Ending.EXITED && exitCode == 0;
  }

  /** Why it did not succeed, as a clause that follows the program's name. */
  public String failure() {
    return switch (ending) {
      case TIMED_OUT -> "ran out of time";
      case PRINTED_TOO_MUCH -> "printed more than " + ScratchFolder.MOST_PRINTED_MB + " MB";
      case EXITED -> "exited with " + exitCode + (err.isBlank() ? "" : ":\n" + err.stripTrailing());
    };
  }
}
