package dev.loopless.uir;

/** The sizes past which a program is refused, so that a few lines cannot ask for hours or GBs. */
public final class Limits {
  /** Elements of one buffer, scratch array or vector. */
  public static final int ELEMENTS = 1 << 24;

  /** Lanes that vector operations compute or store in one run, or in one rendered kernel. */
  public static final int LANES = 1 << 22;

  /** Statements that one run evaluates inside calls. */
  public static final int CALL_STEPS = 20_000_000;

  /** Statements that inlining copies out of call bodies. */
  public static final int INLINED_STATEMENTS = 2_000_000;

  private Limits() {}
}
