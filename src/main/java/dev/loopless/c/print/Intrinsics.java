package dev.loopless.c.print;

import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Target;
import dev.loopless.uir.Type;
import java.util.List;

/** What GNU C's vector operators cannot say, in one processor family's own words. */
sealed interface Intrinsics permits X86, Neon, WrappedIntrinsics {
  static Intrinsics of(Target target) {
    return target == Target.NEON ? new Neon() : new X86();
  }

  /** The C type of a register of floats. Every {@code type} below is such a one. */
  String type(Type type);

  String load(Type type, String pointer);

  String store(Type type, String pointer, String value);

  String broadcast(Type type, String scalar);

  /** {@code ±(a * b) ± c}, rounded once. */
  String fma(Type type, List<String> operands, boolean minusProduct, boolean minusAddend);

  /** A square root, or one of the four roundings to a whole number. */
  String unary(ScalarOp op, Type type, String operand);

  /** The maximum or minimum of {@code a} and {@code b}, whose bits are of type {@code mask}. */
  String extremum(ScalarOp op, Type type, String mask);

  /** Whether any bit is set in an integer register of a size. */
  String any(int bits, String mask);
}
