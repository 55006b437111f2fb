package dev.loopless.lower.validate;

import static dev.loopless.lower.validate.Field.add;
import static dev.loopless.lower.validate.Field.inverse;
import static dev.loopless.lower.validate.Field.multiply;
import static dev.loopless.lower.validate.Field.negate;
import static dev.loopless.lower.validate.Field.subtract;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.LookupTable;
import dev.loopless.scalar.ScalarOp;
import java.util.stream.LongStream;

/**
 * What each scalar operation means in the {@link Field}. Arithmetic is itself. Any other operation
 * is a hash of its operands, with only those symmetries that lowering may rely on.
 */
final class FieldOps {

  private FieldOps() {}

  /** Operands past the operation's last must be 0. */
  static long apply(ScalarOp op, long a, long b, long c) {
    return switch (op) {
      case ADD -> add(a, b);
      case SUB -> subtract(a, b);
      case MUL -> multiply(a, b);
      case NEG -> negate(a);
      case FMA -> add(multiply(a, b), c);
      case FDIV -> multiply(a, inverse(b));
      case RECIP -> inverse(a);
      case WHERE -> choose(a, b, c);
      case AND -> a == b ? a : multiply(a, b);
      case OR -> a == b ? a : subtract(add(a, b), multiply(a, b));
      case ABS, COS, COSH -> hash(op, Field.magnitude(a), 0);
      case POW -> b == 4 ? multiply(multiply(a, a), multiply(a, a)) : hash(op, a, b);
      default -> hash(op, a, b);
    };
  }

  /**
   * A comparison gives an arbitrary element, not 0 or 1, so the result mixes both sides and a fault
   * in either shows.
   */
  static long choose(long condition, long yes, long no) {
    return add(no, multiply(condition, subtract(yes, no)));
  }

  static long cast(DType to, long a) {
    return Field.arbitrary(to.toString().hashCode(), a);
  }

  static long lookup(LookupTable table, long index) {
    return Field.arbitrary(table.hashCode(), index);
  }

  private static long hash(ScalarOp op, long a, long b) {
    boolean swapped = op.isCommutative() && b < a;
    return Field.arbitrary(Field.arbitrary(op.name().hashCode(), swapped ? b : a), swapped ? a : b);
  }

  /**
   * A subroutine is checked by itself. To its caller it is a hash of its name and its arguments.
   */
  static long call(String name, boolean repeats, LongStream arguments) {
    return arguments.reduce(Field.arbitrary(name.hashCode(), repeats ? 1 : 0), Field::arbitrary);
  }

  static long result(long call, int result, int entry) {
    return Field.arbitrary(Field.arbitrary(call, result), entry);
  }
}
