package dev.loopless.uir.simplify;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node as rules see it: with what is known of its value, and the means to build others. A vector
 * of one constant counts as that constant, and facts hold for every lane.
 */
final class UirTerm implements Comparable<UirTerm> {
  private final Node node;
  private final List<UirTerm> operands;
  private final Rewriter rewriter;
  private final @Nullable Node constant;
  private final IntegerFacts integers;
  private final FloatFacts floats;
  private final long weight;
  private final int depth;

  /** What the rules made of it, once they have been tried. */
  @Nullable UirTerm simplest;

  /** How many statements of the source use its value. */
  int uses;

  UirTerm(Node node, List<UirTerm> operands, Rewriter rewriter) {
    this.node = node;
    this.operands = operands;
    this.rewriter = rewriter;
    boolean repeats = node.isBroadcast() && a().isConstant();
    constant = node.isConstant() ? node : repeats ? a().node : null;
    long owned = operands.isEmpty() ? 0 : 1;
    int deepest = 0;
    for (UirTerm operand : operands) {
      owned += operand.isShared() ? 0 : operand.weight;
      deepest = Math.max(deepest, operand.depth);
    }
    weight = owned;
    depth = deepest + 1;
    boolean isValue = node.type().kind() == Type.Kind.VALUE;
    integers = isValue && !isFloat() ? IntegerFacts.of(this) : IntegerFacts.NONE;
    floats = isValue && isFloat() ? FloatFacts.of(this) : FloatFacts.ANY;
  }

  Node node() {
    return node;
  }

  Rewriter rewriter() {
    return rewriter;
  }

  List<UirTerm> operands() {
    return operands;
  }

  UirTerm a() {
    return operands.get(0);
  }

  UirTerm b() {
    return operands.get(1);
  }

  UirTerm c() {
    return operands.get(2);
  }

  DType dtype() {
    return node.dtype();
  }

  int lanes() {
    return node.type().size();
  }

  boolean isFloat() {
    return dtype().isFloat();
  }

  boolean isBool() {
    return dtype() == DType.BOOL;
  }

  /** The operation of a term that is known to have one. */
  ScalarOp op() {
    return ((Op.Apply) node.op()).op();
  }

  boolean is(ScalarOp op) {
    return node.is(op);
  }

  boolean is(Plain op) {
    return node.op() == op;
  }

  /** Whether it is an operation whose second operand is a constant. */
  boolean isByConstant(ScalarOp op) {
    return is(op) && b().isConstant();
  }

  boolean isConstant() {
    return constant != null;
  }

  /** Whether it is this constant, to the bit: 0 is not -0.0, and 1 is {@code true}. */
  boolean isExactly(double number) {
    return constant != null && value() == dtype().encode(number);
  }

  long value() {
    return (constant == null ? node : constant).value();
  }

  double number() {
    return dtype().decode(value());
  }

  Interval range() {
    return integers.range();
  }

  boolean cannotWrap() {
    return integers.exact();
  }

  long divisor() {
    return integers.divisor();
  }

  FloatFacts floats() {
    return floats;
  }

  boolean isShared() {
    return uses > 1;
  }

  /** Whether it takes fewer statements of its own than another, or as many in a shorter chain. */
  boolean isCheaperThan(UirTerm other) {
    return weight < other.weight || (weight == other.weight && depth < other.depth);
  }

  /** A constant of this term's type. */
  UirTerm constant(long value) {
    UirTerm scalar = rewriter.constant(dtype(), value);
    return lanes() == 0
        ? scalar
        : rewriter.make(Plain.STACK, Collections.nCopies(lanes(), scalar), node.type());
  }

  UirTerm apply(ScalarOp op, UirTerm other) {
    return rewriter.make(
        new Op.Apply(op), List.of(this, other), Type.value(op.result(dtype()), lanes()));
  }

  UirTerm apply(ScalarOp op, long other) {
    return apply(op, constant(other));
  }

  /** {@code where this ifTrue ifFalse}. */
  UirTerm choose(UirTerm ifTrue, UirTerm ifFalse) {
    return rewriter.make(
        new Op.Apply(ScalarOp.WHERE), List.of(this, ifTrue, ifFalse), ifTrue.node.type());
  }

  UirTerm castTo(DType dtype) {
    return rewriter.make(Plain.CAST, List.of(this), Type.value(dtype, lanes()));
  }

  /** The same statement on other operands. */
  UirTerm with(UirTerm... others) {
    return rewriter.make(node.op(), List.of(others), node.type());
  }

  @Override
  public int compareTo(UirTerm other) {
    return Integer.compare(node.id(), other.node.id());
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return node.id();
  }
}
