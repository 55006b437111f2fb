package dev.loopless.uir;

import dev.loopless.uir.Op.Plain;

/** The sizes past which a program is refused, so that a few lines cannot ask for hours or GBs. */
public final class Limits {
  /** Elements of one buffer, scratch array or vector. */
  public static final int ELEMENTS = 1 << 24;

  /** The {@link #countedLanes} of one run, or of one rendered kernel. */
  public static final int LANES = 1 << 21;

  /** Lanes that the asserts of one run compare. */
  public static final int COMPARED_LANES = 4 * ELEMENTS;

  /** Statements and operands that one run visits inside calls. */
  public static final int CALL_STEPS = 30_000_000;

  /** Statements that one run executes in loops and invoked functions. */
  public static final int LOOP_STATEMENTS = 50_000_000;

  /** Statements and operands that inlining copies out of call bodies. */
  public static final int INLINING_STEPS = 4_000_000;

  /** The lanes of the widest register of any target. */
  private static final int REGISTER_LANES = 16;

  private Limits() {}

  /**
   * The lanes of a node that count toward {@link #LANES}: those of wide vectors, where one short
   * line can ask for millions. A {@code stack} lists its lanes, so the file's size bounds it.
   */
  public static int countedLanes(Node node) {
    Type type = node.op() == Plain.STORE ? node.operand(1).type() : node.type();
    boolean counts = type.kind() == Type.Kind.VALUE && type.size() > REGISTER_LANES;
    return counts && node.op() != Plain.STACK ? type.size() : 0;
  }
}
