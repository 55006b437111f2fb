package dev.loopless.uir;

/** The sizes past which a program is refused, so that a few lines cannot ask for hours or GBs. */
public final class Limits {
  /** Elements of one buffer, scratch array or vector. */
  public static final int ELEMENTS = 1 << 24;

  /** Lanes that vector operations compute or store in one run, or in one rendered kernel. */
  public static final int LANES = 1 << 21;

  /** Lanes that the asserts of one run compare. */
  public static final int COMPARED_LANES = 4 * ELEMENTS;

  /** Statements and operands that one run visits inside calls. */
  public static final int CALL_STEPS = 30_000_000;

  /** Statements and operands that inlining copies out of call bodies. */
  public static final int INLINING_STEPS = 4_000_000;

  private Limits() {}
}
