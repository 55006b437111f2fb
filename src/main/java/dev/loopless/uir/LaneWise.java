package dev.loopless.uir;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Scalars;
import dev.loopless.scalar.Semantics;
import dev.loopless.uir.Op.Plain;

/** The ops that work lane by lane, for the interpreter and for constant folding. */
public final class LaneWise {
  private LaneWise() {}

  public static boolean includes(Op op) {
    return op instanceof Op.Apply || op == Plain.CAST || op == Plain.BITCAST;
  }

  /**
   * One lane of a node from that lane of its operands. Values past its last operand are ignored.
   *
   * @throws ArithmeticException if that is a run-time error
   */
  public static long compute(Node node, long a, long b, long c) {
    return compute(Semantics.STANDARD, node, a, b, c);
  }

  static long compute(Semantics semantics, Node node, long a, long b, long c) {
    DType dtype = node.lastOperand().dtype();
    if (node.op() instanceof Op.Apply apply) {
      return semantics.apply(apply.op(), dtype, a, b, c);
    }
    return node.op() == Plain.CAST
        ? Scalars.cast(dtype, node.dtype(), a)
        : Scalars.bitcast(dtype, node.dtype(), a);
  }
}
