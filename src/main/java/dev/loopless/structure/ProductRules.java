package dev.loopless.structure;

import dev.loopless.matrix.Constants;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rules for one product or solve. Each gives null where it does not apply. */
final class ProductRules {
  private final Facts facts;
  private final Graph graph;
  private final Constants constants;

  ProductRules(Facts facts) {
    this.facts = facts;
    graph = facts.graph();
    constants = facts.constants();
  }

  /** {@code I \ A → A}. */
  @Nullable Expr solveIdentity(Expr e) {
    return constants.isIdentity(e.operand(0)) ? e.operand(1) : null;
  }

  /** {@code I * A → A} and {@code A * I → A}. */
  @Nullable Expr timesIdentity(Expr e) {
    List<Expr> rest =
        e.operands().stream().filter(factor -> !constants.isIdentity(factor)).toList();
    return rest.size() > 1 ? graph.node(e.op(), rest) : rest.isEmpty() ? e.operand(0) : rest.get(0);
  }

  /** {@code [0 1] * x → x[2]}, if each sum has at most one term, whose factor is a known 1. */
  @Nullable Expr selectEntries(Expr e) {
    if (!e.isProductOfTwo()) {
      return null;
    }
    Shape shape = e.shape();
    for (int side = 0; side < 2; side++) {
      boolean rows = side == 0;
      int[] picked = selection(e.operand(side), rows);
      Expr other = e.operand(1 - side);
      if (picked != null) {
        return graph.assemble(
            e.dtype(),
            shape,
            at -> {
              int row = rows ? picked[shape.row(at)] : shape.row(at);
              int col = rows ? shape.col(at) : picked[shape.col(at)];
              return row < 0 || col < 0 ? null : new Entry(other, other.shape().entry(row, col));
            });
      }
    }
    return null;
  }

  /** {@code [1 1] * x → sum(x)}, if the result is a scalar. */
  @Nullable Expr sumEntries(Expr e) {
    return e.isProductOfTwo() && e.shape().isScalar() && constants.isAll(e.operand(0), 1)
        ? graph.node(new Op.Sum(), e.operand(1))
        : null;
  }

  /** {@code (B' * A')' → A * B}, if that leaves fewer transposes and no factor is a product. */
  @Nullable Expr transposeProduct(Expr e) {
    if (!(e.operand(0).op() instanceof Op.Product)) {
      return null;
    }
    List<Expr> factors = e.operand(0).operands();
    if (factors.stream().anyMatch(factor -> factor.op() instanceof Op.Product)) {
      return null;
    }
    List<Expr> reversed = reversed(factors, facts);
    return transposes(reversed) <= transposes(factors)
        ? graph.node(new Op.Product(), reversed)
        : null;
  }

  /** The factors of a chain's transpose. */
  static List<Expr> reversed(List<Expr> factors, Facts facts) {
    List<Expr> reversed = new ArrayList<>();
    for (int i = factors.size() - 1; i >= 0; i--) {
      reversed.add(facts.transposed(factors.get(i)));
    }
    return reversed;
  }

  private static long transposes(List<Expr> factors) {
    return factors.stream().filter(factor -> factor.op() instanceof Op.Transpose).count();
  }

  /** Where the only 1 is in each row, or each column, of a constant that has nothing else. */
  private int @Nullable [] selection(Expr matrix, boolean rows) {
    if (!(matrix.op() instanceof Op.Constant)) {
      return null;
    }
    Shape shape = matrix.shape();
    int[] picked = new int[rows ? shape.rows() : shape.cols()];
    Arrays.fill(picked, -1);
    for (int at = 0; at < shape.size(); at++) {
      if (matrix.pattern().has(at)) {
        int line = rows ? shape.row(at) : shape.col(at);
        if (picked[line] >= 0 || !constants.is(matrix, at, 1)) {
          return null;
        }
        picked[line] = rows ? shape.col(at) : shape.row(at);
      }
    }
    return picked;
  }
}
