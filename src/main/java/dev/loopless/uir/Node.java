package dev.loopless.uir;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.Collections;
import java.util.List;

/** One statement of a {@link Graph}. Equal statements are one node, so identity is equality. */
public final class Node {
  private final int id;
  private final Op op;
  private final List<Node> operands;
  private final Type type;

  Node(int id, Op op, List<Node> operands, Type type) {
    this.id = id;
    this.op = op;
    this.operands = operands;
    this.type = type;
  }

  /** The position in its graph, which is greater than that of every operand. */
  public int id() {
    return id;
  }

  public Op op() {
    return op;
  }

  public List<Node> operands() {
    return operands;
  }

  public Node operand(int index) {
    return operands.get(index);
  }

  public Node lastOperand() {
    return operands.get(operands.size() - 1);
  }

  /** Whether it applies this scalar operation. */
  public boolean is(ScalarOp wanted) {
    return op instanceof Op.Apply apply && apply.op() == wanted;
  }

  public boolean isConstant() {
    return op instanceof Op.Const;
  }

  /** The value of a node that {@link #isConstant}. */
  public long value() {
    return ((Op.Const) op).value();
  }

  /** Whether it stacks one scalar in every lane. */
  public boolean isBroadcast() {
    return op == Op.Plain.STACK && Collections.frequency(operands, operand(0)) == operands.size();
  }

  /** The first operand whose value it needs. The one before, a call's body, is code to run. */
  public int firstArgument() {
    return op == Op.Plain.CALL ? 1 : 0;
  }

  public Type type() {
    return type;
  }

  public DType dtype() {
    return type.dtype();
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return "%" + id;
  }
}
