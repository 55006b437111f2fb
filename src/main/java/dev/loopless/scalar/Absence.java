package dev.loopless.scalar;

import java.util.function.IntPredicate;

/**
 * What is left of an operation when some operands are structural zeros. Such a zero is an absent
 * term, not a number: it wipes out a product even with NaN, and a sum keeps the sign of -0.0.
 */
public enum Absence {
  /** The result is a structural zero too, as in {@code Z * x}. */
  ABSENT,
  /** {@code x ± Z} is {@code x}. */
  FIRST,
  /** {@code Z + x} is {@code x}. */
  SECOND,
  /** {@code Z - x} is {@code -x}. */
  MINUS_SECOND,
  /** The operation is done, with a plain 0 for any absent operand, as in {@code cos(Z)}. */
  COMPUTED;

  /** {@code isAbsent} is asked about operands by their positions. */
  public static Absence of(ScalarOp op, IntPredicate isAbsent) {
    return switch (op) {
      case ADD, SUB -> {
        if (isAbsent.test(1)) {
          yield isAbsent.test(0) ? ABSENT : FIRST;
        }
        yield !isAbsent.test(0) ? COMPUTED : op == ScalarOp.ADD ? SECOND : MINUS_SECOND;
      }
      case MUL -> isAbsent.test(0) || isAbsent.test(1) ? ABSENT : COMPUTED;
      case NEG, FDIV -> isAbsent.test(0) ? ABSENT : COMPUTED;
      case WHERE -> isAbsent.test(1) && isAbsent.test(2) ? ABSENT : COMPUTED;
      default -> COMPUTED;
    };
  }
}
