package dev.loopless.lower.factor;

import dev.loopless.lower.formula.Entries;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.ScalarBuilder;
import dev.loopless.lower.formula.ScalarGraph;
import dev.loopless.lower.formula.Term;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Op.Rounding;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Spells out a kernel's products and solves. Each matrix is factorized once. */
public final class LinearAlgebra {
  private static final List<Op> NEED_LU =
      List.of(
          new Op.Solve(Op.Method.LU), new Op.Determinant(Op.Method.LU, true), new Op.Cofactors());

  private final ScalarGraph graph;
  private final ScalarBuilder math;
  private final HalfSolves halfSolves;
  private final Function<Expr, Entries> expanded;
  private final Map<Expr, Ldl> ldls = new HashMap<>();
  private final Map<Expr, PivotedLu> lus = new HashMap<>();
  private final Set<Expr> factorizedAnyway = new HashSet<>();

  public LinearAlgebra(
      ScalarGraph graph, ScalarBuilder math, List<Expr> results, Function<Expr, Entries> expanded) {
    this.graph = graph;
    this.math = math;
    this.expanded = expanded;
    halfSolves = new HalfSolves(results);
    for (Expr expr : Expr.reachable(results)) {
      if (NEED_LU.contains(expr.op())) {
        factorizedAnyway.add(expr.operand(0));
      }
    }
  }

  public Entries product(Expr expr) {
    HalfSolves.Match match = halfSolves.of(expr);
    if (match != null) {
      Ldl ldl = ldl(match.solve());
      Entries half = ldl.divide(ldl.substituteForward(expanded.apply(match.solve().operand(1))));
      Entries other = expanded.apply(match.other());
      return match.onLeft()
          ? multiply(half.transposed(), ldl.substituteForward(other), expr.dtype())
          : multiply(ldl.substituteForward(other.transposed()).transposed(), half, expr.dtype());
    }
    Entries product = expanded.apply(expr.operand(0));
    for (Expr factor : expr.operands().subList(1, expr.operands().size())) {
      product = multiply(product, expanded.apply(factor), expr.dtype());
    }
    return product;
  }

  private Entries multiply(Entries left, Entries right, DType dtype) {
    graph.step(true);
    int[][] inRows = left.presentInRows();
    int[][] inColumns = right.presentInColumns();
    return new Entries(
        new Shape(inRows.length, inColumns.length),
        (row, col) -> {
          graph.at(row, col);
          int[] fewer = inRows[row].length < inColumns[col].length ? inRows[row] : inColumns[col];
          List<Term> terms = new ArrayList<>(fewer.length);
          for (int k : fewer) {
            terms.add(Term.plus(graph.role(k), left.get(row, k), right.get(k, col)));
          }
          return math.sum(dtype, terms, Rounding.FREE);
        });
  }

  /**
   * A pivot's reciprocal can overflow where the quotient would not. It is used only for tangents,
   * and for an inverse, which holds numbers of that size anyway.
   */
  public Entries solve(Expr expr, Op.Method method) {
    Entries right = expanded.apply(expr.operand(1));
    boolean free =
        expr.operand(1).op() instanceof Op.Directions
            || right.present().stream().allMatch(Scalar::isOne);
    Rounding rounding = free ? Rounding.FREE : Rounding.AS_WRITTEN;
    // A backward derivative solves with the transpose of a matrix that is factorized already.
    Expr matrix = expr.operand(0);
    boolean transposed = method == Op.Method.LU && matrix.op() instanceof Op.Transpose;
    PivotedLu known = transposed ? lus.get(matrix.operand(0)) : null;
    return known != null
        ? known.solveTransposed(right, rounding)
        : factorization(expr, method).solve(right, rounding);
  }

  public Scalar determinant(Expr expr, Op.Method method) {
    Expr matrix = expr.operand(0);
    if (method == Op.Method.CHOLESKY || !SmallDeterminant.suits(matrix.pattern())) {
      return factorization(expr, method).determinant();
    }
    Entries entries = expanded.apply(matrix);
    Scalar byLu =
        factorizedAnyway.contains(matrix)
            ? lu(expr).determinant()
            : graph.unpacked(() -> new PivotedLu(graph, entries).determinant());
    return new SmallDeterminant(graph, entries).orElse(byLu);
  }

  /** That of the first operand of {@code user}. */
  public Factorization factorization(Expr user, Op.Method method) {
    return method == Op.Method.CHOLESKY ? ldl(user) : lu(user);
  }

  public PivotedLu lu(Expr user) {
    return lus.computeIfAbsent(
        user.operand(0), matrix -> new PivotedLu(graph, expanded.apply(matrix)));
  }

  public Ldl ldl(Expr user) {
    return ldls.computeIfAbsent(user.operand(0), matrix -> new Ldl(graph, expanded.apply(matrix)));
  }
}
