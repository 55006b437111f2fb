package dev.loopless.diff;

import dev.loopless.diff.LinearMap.FromLeft;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.ScalarOp;
import java.util.List;

/**
 * How a matrix changes, to first order: a sum of linear maps of earlier differentials. Derivative
 * rules are written with these methods, as equations.
 */
final class Differential {
  /** One map of one earlier differential. */
  record Term(LinearMap map, Differential source) {}

  private final LinearGraph owner;
  private final int index;
  private final Shape shape;
  private final List<Term> terms;

  Differential(LinearGraph owner, int index, Shape shape, List<Term> terms) {
    this.owner = owner;
    this.index = index;
    this.shape = shape;
    this.terms = terms;
  }

  /** Its place in its graph, or a negative number if it {@link #isZero}. */
  int index() {
    return index;
  }

  Shape shape() {
    return shape;
  }

  List<Term> terms() {
    return terms;
  }

  /** Whether the matrix is held fixed. */
  boolean isZero() {
    return index < 0;
  }

  Differential plus(Differential other) {
    if (isZero() || other.isZero()) {
      return isZero() ? other : this;
    }
    EntryRoute same = EntryRoute.identity(shape.size());
    return owner.sum(shape, List.of(new Term(same, this), new Term(same, other)));
  }

  Differential minus(Differential other) {
    return plus(other.negated());
  }

  Differential negated() {
    return map(new LinearMap.Negate(), shape);
  }

  /** Entry by entry, with a factor that broadcasts to this shape. */
  Differential times(Expr factor) {
    return map(new LinearMap.Scale(ScalarOp.MUL, factor), shape);
  }

  Differential over(Expr divisor) {
    return map(new LinearMap.Scale(ScalarOp.FDIV, divisor), shape);
  }

  Differential where(Expr condition, boolean value) {
    return map(new LinearMap.Mask(condition, value), shape);
  }

  /** {@code matrix * this}. */
  Differential after(Expr matrix) {
    return map(
        new FromLeft(new Op.Product(), matrix), new Shape(matrix.shape().rows(), shape.cols()));
  }

  /** {@code this * matrix}. */
  Differential before(Expr matrix) {
    return transposed().after(owner.graph().transpose(matrix)).transposed();
  }

  /** {@code matrix \ this}. */
  Differential solved(Op.Method method, Expr matrix) {
    return map(new FromLeft(new Op.Solve(method), matrix), shape);
  }

  Differential transposed() {
    Shape flipped = shape.transposed();
    return map(EntryRoute.into(shape.size(), flipped::mirror), flipped);
  }

  Differential broadcast(Shape larger) {
    return shape.equals(larger)
        ? this
        : map(EntryRoute.into(larger.size(), entry -> shape.broadcastEntry(larger, entry)), larger);
  }

  Differential sum() {
    return map(EntryRoute.into(shape.size(), entry -> 0).reversed(), Shape.SCALAR);
  }

  Differential map(LinearMap map, Shape result) {
    return owner.sum(result, List.of(new Term(map, this)));
  }
}
