package dev.loopless.matrix;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One typed node of a {@link Graph}. Equal expressions are one node, so identity is equality. */
public final class Expr {
  private final int id;
  private final Op op;
  private final List<Expr> operands;
  private final Type type;
  private final Span origin;
  private @Nullable String name;

  Expr(int id, Op op, List<Expr> operands, Span origin, TypeRules rules) {
    this.id = id;
    this.op = op;
    this.operands = operands;
    this.origin = origin;
    type = op.accept(this, rules);
  }

  /** The roots and everything that they are computed from, operands before their users. */
  public static List<Expr> reachable(List<Expr> roots) {
    return reachable(roots, Expr::operands, expr -> true);
  }

  /** The same through the operands that {@code needs} names, as far as they are wanted. */
  public static List<Expr> reachable(
      List<Expr> roots, Function<Expr, List<Expr>> needs, Predicate<Expr> wanted) {
    Set<Expr> seen = new HashSet<>();
    List<Expr> found = new ArrayList<>();
    for (int next = -1; next < found.size(); next++) {
      for (Expr operand : next < 0 ? roots : needs.apply(found.get(next))) {
        if (wanted.test(operand) && seen.add(operand)) {
          found.add(operand);
        }
      }
    }
    found.sort((a, b) -> Integer.compare(a.id, b.id));
    return found;
  }

  /** The order of creation, in which every operand comes before its users. */
  public int id() {
    return id;
  }

  public Op op() {
    return op;
  }

  public List<Expr> operands() {
    return operands;
  }

  public Expr operand(int index) {
    return operands.get(index);
  }

  public Shape shape() {
    return type.shape();
  }

  public DType dtype() {
    return type.dtype();
  }

  public Pattern pattern() {
    return type.pattern();
  }

  /** The source text that first asked for this expression. */
  public Span origin() {
    return origin;
  }

  /** The variable of the source that first held this value, such as {@code P} or {@code r[2]}. */
  public @Nullable String name() {
    return name;
  }

  /**
   * Names it, unless it has a name. Only readers of the C care, so nothing else may depend on it.
   */
  public Expr named(@Nullable String variable) {
    if (name == null) {
      name = variable;
    }
    return this;
  }

  /** Whether this applies the given operation to each entry. */
  public boolean is(ScalarOp scalarOp) {
    return op instanceof Op.Elementwise each && each.op() == scalarOp;
  }

  /** Whether this only moves the entries of its operands. */
  public boolean isRearrangement() {
    return op instanceof Op.Gather || op instanceof Op.Transpose;
  }

  /** Which operands scale the other: both of {@code a .* b}, and the second of {@code a ./ b}. */
  public List<Integer> scalingOperands() {
    return is(ScalarOp.MUL) ? List.of(0, 1) : is(ScalarOp.FDIV) ? List.of(1) : List.of();
  }

  public boolean isProductOfTwo() {
    return op instanceof Op.Product && operands.size() == 2;
  }

  public boolean isTransposeOf(Expr other) {
    return op instanceof Op.Transpose && operand(0).equals(other);
  }

  /** Whether each entry is plainly the same number as its mirror image. */
  public boolean isMirrored() {
    Shape shape = shape();
    return shape.isSquare()
        && IntStream.range(0, shape.size())
            .allMatch(at -> new Entry(this, at).isSameAs(new Entry(this, shape.mirror(at))));
  }

  public <R> R accept(Visitor<R> visitor) {
    return op.accept(this, visitor);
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
    return "#" + id + ": " + shape() + " " + op.getClass().getSimpleName();
  }
}
