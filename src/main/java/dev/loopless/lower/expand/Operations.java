package dev.loopless.lower.expand;

import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.lower.factor.LinearAlgebra;
import dev.loopless.lower.factor.SafeNorm;
import dev.loopless.lower.formula.Entries;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.ScalarBuilder;
import dev.loopless.lower.formula.ScalarGraph;
import dev.loopless.lower.formula.Term;
import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Op.Rounding;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Visitor;
import dev.loopless.scalar.Powers;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What each operation of the matrix IR computes, entry by entry. */
final class Operations implements Visitor<Entries> {
  private final ScalarGraph graph;
  private final ScalarBuilder math;
  private final Signature signature;
  private final boolean forLanes;
  private final Function<Expr, Entries> expanded;
  private final LinearAlgebra algebra;
  private final Map<CallSite, Scalar> calls = new HashMap<>();

  /** Asks {@code expanded} only for what an expression is computed from. */
  Operations(
      ScalarGraph graph,
      ScalarBuilder math,
      List<Expr> results,
      Signature signature,
      boolean forLanes,
      Function<Expr, Entries> expanded) {
    this.graph = graph;
    this.math = math;
    this.signature = signature;
    this.forLanes = forLanes;
    this.expanded = expanded;
    algebra = new LinearAlgebra(graph, math, results, expanded);
  }

  private Entries entries(Expr expr) {
    return expanded.apply(expr);
  }

  /** Asks for each entry that the expression's pattern has, at its own place. */
  private Entries each(Expr expr, Entries.Source source) {
    Scalar absent = graph.absent(expr.dtype());
    return new Entries(
        expr.shape(),
        (row, col) -> {
          graph.at(row, col);
          return expr.pattern().has(row, col) ? source.at(row, col) : absent;
        });
  }

  @Override
  public Entries input(Expr expr, Op.Input op) {
    Parameter stored = signature.parameters().get(op.index());
    return each(
        expr,
        (row, col) -> {
          if (op.structure() == Structure.IDENTITY) {
            return math.number(op.dtype(), 1);
          }
          int offset = stored.cell(row, col);
          if (op.structure() != Structure.SYMMETRIC) {
            return graph.load(op.dtype(), op.index(), offset, offset);
          }
          int near = Math.min(row, col);
          int far = Math.max(row, col);
          int upper = stored.cell(near, far);
          int lower = stored.cell(far, near);
          return graph.load(op.dtype(), op.index(), upper, lower < 0 ? upper : lower);
        });
  }

  @Override
  public Entries constant(Expr expr, Op.Constant op) {
    return each(
        expr,
        (row, col) -> graph.constant(expr.dtype(), op.values().get(expr.shape().entry(row, col))));
  }

  @Override
  public Entries variable(Expr expr, Op.Variable op) {
    return entries(expr.operand(0));
  }

  @Override
  public Entries jacobian(Expr expr, Op.Jacobian op) {
    throw new IllegalArgumentException("a kernel must be differentiated before it is lowered");
  }

  @Override
  public Entries directions(Expr expr, Op.Directions op) {
    Entries tangents = entries(expr.operand(0));
    return forLanes ? TangentRows.own(graph, tangents, op.pass()) : tangents;
  }

  @Override
  public Entries refusal(Expr expr, Op.Refusal op) {
    return each(expr, (row, col) -> graph.refusal(expr.dtype(), op.reason()));
  }

  @Override
  public Entries byRecipe(Expr expr, Op.ByRecipe op) {
    throw new IllegalArgumentException("a kernel must be differentiated before it is lowered");
  }

  @Override
  public Entries implicit(Expr expr, Op.Implicit op) {
    throw new IllegalArgumentException("a kernel must be differentiated before it is lowered");
  }

  @Override
  public Entries gather(Expr expr, Op.Gather op) {
    Picks picks = op.picks();
    return each(
        expr,
        (row, col) -> {
          int at = expr.shape().entry(row, col);
          return entries(expr.operand(picks.operand(at))).get(picks.entry(at));
        });
  }

  @Override
  public Entries transpose(Expr expr, Op.Transpose op) {
    Entries operand = entries(expr.operand(0));
    Shape shape = expr.shape();
    return each(expr, (row, col) -> operand.get(shape.mirror(shape.entry(row, col))));
  }

  @Override
  public Entries elementwise(Expr expr, Op.Elementwise op) {
    List<Entries> operands = new ArrayList<>();
    for (Expr operand : expr.operands()) {
      operands.add(entries(operand));
    }
    if (op.op() == ScalarOp.POW && isFour(operands.get(1))) {
      // Two squarings are at most ½ + √2 units off. No higher power stays within 2 like that.
      return Powers.bySquaring(operands.get(0), 4, (a, b) -> times(expr, a, b));
    }
    if (op.op() == ScalarOp.FDIV && op.rounding() == Rounding.FREE) {
      // The reciprocals get a site of their own, because the quotients depend on them.
      each(
          expr.operand(1), (row, col) -> math.apply(ScalarOp.RECIP, operands.get(1).get(row, col)));
      graph.step(true);
    }
    return each(
        expr,
        (row, col) -> {
          Scalar[] scalars = new Scalar[operands.size()];
          for (int i = 0; i < scalars.length; i++) {
            scalars[i] = operands.get(i).broadcast(row, col);
          }
          return math.apply(op.op(), op.rounding(), scalars);
        });
  }

  private boolean isFour(Entries exponent) {
    Scalar first = exponent.get(0);
    return exponent.shape().isScalar() && first.equals(math.number(first.dtype(), 4));
  }

  private Entries times(Expr expr, Entries a, Entries b) {
    graph.step(true);
    return each(
        expr,
        (row, col) ->
            math.multiply(
                math.plain(a.broadcast(row, col)),
                math.plain(b.broadcast(row, col)),
                Rounding.AS_WRITTEN));
  }

  @Override
  public Entries cast(Expr expr, Op.Cast op) {
    Entries operand = entries(expr.operand(0));
    return each(expr, (row, col) -> math.cast(operand.get(row, col), op.dtype()));
  }

  @Override
  public Entries lookup(Expr expr, Op.Lookup op) {
    Entries indices = entries(expr.operand(0));
    return each(expr, (row, col) -> math.lookup(op.table(), indices.get(row, col)));
  }

  @Override
  public Entries product(Expr expr, Op.Product op) {
    return algebra.product(expr);
  }

  @Override
  public Entries sum(Expr expr, Op.Sum op) {
    List<Term> terms = new ArrayList<>();
    for (Scalar entry : entries(expr.operand(0)).present()) {
      terms.add(math.term(terms.size(), entry));
    }
    return each(expr, (row, col) -> math.sum(expr.dtype(), terms, Rounding.FREE));
  }

  @Override
  public Entries norm(Expr expr, Op.Norm op) {
    return each(
        expr, (row, col) -> SafeNorm.of(graph, expr.dtype(), entries(expr.operand(0)).present()));
  }

  @Override
  public Entries solve(Expr expr, Op.Solve op) {
    return each(expr, algebra.solve(expr, op.method())::get);
  }

  @Override
  public Entries determinant(Expr expr, Op.Determinant op) {
    Scalar value =
        op.logarithm()
            ? algebra.factorization(expr, op.method()).logDeterminant()
            : algebra.determinant(expr, op.method());
    return each(expr, (row, col) -> value);
  }

  @Override
  public Entries cofactors(Expr expr, Op.Cofactors op) {
    return each(expr, algebra.lu(expr).cofactors()::get);
  }

  @Override
  public Entries choleskyFactor(Expr expr, Op.CholeskyFactor op) {
    return each(expr, algebra.ldl(expr).factor()::get);
  }

  @Override
  public Entries positiveDefinite(Expr expr, Op.PositiveDefinite op) {
    return each(expr, (row, col) -> algebra.ldl(expr).isPositiveDefinite());
  }

  @Override
  public Entries call(Expr expr, Op.Call op) {
    graph.step(false);
    Scalar call =
        calls.computeIfAbsent(
            CallSite.of(expr),
            site -> {
              List<Scalar> arguments = new ArrayList<>();
              for (Expr argument : site.arguments()) {
                for (int entry = 0; entry < argument.shape().size(); entry++) {
                  arguments.add(math.plain(entries(argument).get(entry)));
                }
              }
              return graph.call(site.callee(), arguments);
            });
    graph.step(false);
    return each(
        expr,
        (row, col) -> graph.result(expr.dtype(), call, op.result(), expr.shape().entry(row, col)));
  }
}
