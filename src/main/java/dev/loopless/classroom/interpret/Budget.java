package dev.loopless.classroom.interpret;

/** Work that may still be done. It counts steps, not seconds, so a grade is the same everywhere. */
public final class Budget {
  /** The work took more steps than were allowed. */
  public static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;

    Exhausted() {
      super(null, null, false, false);
    }
  }

  /** The cost of a step of lookahead, which builds and merges stacks, in plain steps. */
  static final int CLOSURE = 10;

  private long spent;
  private long limit;

  public Budget(long steps) {
    limit = steps;
  }

  public void spend(long steps) {
    spent += steps;
    if (spent > limit) {
      throw new Exhausted();
    }
  }

  /** Starts a new allowance, whatever was left of the last. */
  void renew(long steps) {
    limit = spent + steps;
  }

  long spent() {
    return spent;
  }
}
