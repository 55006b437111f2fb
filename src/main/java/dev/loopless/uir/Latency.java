package dev.loopless.uir;

import dev.loopless.scalar.ScalarOp;

/** The cycles from an operation's operands to its result, rounded from recent cores. */
public final class Latency {
  private static final int MULTIPLY_ADD = 4;

  /** Of moving lanes, or of a change of type. */
  public static final int MOVE = 3;

  private Latency() {}

  public static int of(ScalarOp op) {
    return switch (op) {
      // A sign change mostly becomes part of the next instruction.
      case NEG -> 0;
      case AND, OR, XOR, SHL, SHR, ABS -> 1;
      case ADD, SUB, MUL -> 3;
      case FDIV, SQRT -> 16;
      default -> op.isElementary() ? 60 : MULTIPLY_ADD;
    };
  }

  public static boolean isLong(ScalarOp op) {
    return of(op) > MULTIPLY_ADD;
  }
}
