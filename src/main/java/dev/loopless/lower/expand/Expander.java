package dev.loopless.lower.expand;

import static java.util.Objects.requireNonNull;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Op.Rounding;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Visitor;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives every entry of every matrix its scalar. */
public final class Expander implements Visitor<Entries> {
  private final ScalarGraph graph = new ScalarGraph();
  private final Arithmetic math = new Arithmetic(graph);
  private final Signature signature;
  private final HalfSolves halfSolves;
  private final Map<Expr, Entries> expanded = new LinkedHashMap<>();
  private final Map<Expr, Site> sites = new HashMap<>();
  private final boolean forLanes;

  /** What the marked tangents are computed from, and they themselves. */
  private final Set<Expr> withinPasses;

  private final Map<Expr, Ldl> ldls = new HashMap<>();
  private final Map<Expr, PivotedLu> lus = new HashMap<>();

  private Expander(Kernel kernel, Signature signature, boolean forLanes) {
    this.forLanes = forLanes;
    withinPasses = new HashSet<>(forLanes ? Expr.reachable(marks(kernel)) : List.of());
    halfSolves = new HalfSolves(kernel.results());
    this.signature = signature;
  }

  /**
   * Expands a differentiated kernel.
   *
   * @param signature how the inputs, then the outputs, are stored
   * @param forLanes whether vectors are to come, for which regular rows of tangents are worth more
   *     than the fewest scalars
   */
  public static Expansion expand(Kernel kernel, Signature signature, boolean forLanes) {
    Expander expander = new Expander(kernel, signature, forLanes);
    List<Expr> all = Expr.reachable(kernel.results());
    all.stream().filter(expander.withinPasses::contains).forEach(expander::visit);
    if (forLanes) {
      expander.expanded.replaceAll((expr, entries) -> TangentRows.disown(expander.math, entries));
    }
    all.stream().filter(expr -> !expander.withinPasses.contains(expr)).forEach(expander::visit);
    int inputs = kernel.inputs().size();
    List<List<Scalar>> outputs = new ArrayList<>();
    for (Expr result : kernel.results()) {
      Signature.Matrix stored = signature.matrices().get(inputs + outputs.size());
      outputs.add(expander.cells(result, stored));
    }
    List<Scalar> scalars = expander.graph.scalars();
    return new Expansion(
        Grouping.of(Fusion.needed(scalars, outputs), scalars.size()),
        outputs,
        signature.matrices().subList(0, inputs).stream().map(Signature.Matrix::size).toList(),
        scalars.size());
  }

  /** The marked tangents and adjoints. Without any, {@code forLanes} makes no difference. */
  public static List<Expr> marks(Kernel kernel) {
    return Expr.reachable(kernel.results()).stream()
        .filter(expr -> expr.op() instanceof Op.Directions)
        .toList();
  }

  private void visit(Expr expr) {
    int pass = forLanes && expr.op() instanceof Op.Directions mark ? mark.pass() : Group.NO_PASS;
    boolean afterDirections = pass != Group.NO_PASS;
    for (Expr operand : expr.operands()) {
      Site source = requireNonNull(sites.get(operand));
      afterDirections |= source.afterDirections();
      if (withinPasses.contains(expr) && operand.shape().cols() == expr.shape().cols()) {
        pass = Math.max(pass, source.pass());
      }
    }
    sites.put(expr, graph.open(pass, true, afterDirections));
    int first = graph.scalars().size();
    expanded.put(expr, expr.accept(this));
    for (int id = first; id < graph.scalars().size(); id++) {
      graph.scalars().get(id).origin = expr.origin();
    }
  }

  private List<Scalar> cells(Expr result, Signature.Matrix stored) {
    Scalar[] cells = new Scalar[stored.size()];
    Shape shape = result.shape();
    for (int entry = 0; entry < shape.size(); entry++) {
      int offset = stored.offset(shape.row(entry), shape.col(entry), signature.layout());
      if (offset >= 0) {
        cells[offset] = math.plain(entries(result).get(entry));
      }
    }
    return Arrays.asList(cells);
  }

  private Entries entries(Expr expr) {
    return requireNonNull(expanded.get(expr));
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
    Signature.Matrix stored = signature.matrices().get(op.index());
    return each(
        expr,
        (row, col) -> {
          if (op.structure() == Structure.IDENTITY) {
            return math.number(op.dtype(), 1);
          }
          int offset = stored.offset(row, col, signature.layout());
          if (op.structure() != Structure.SYMMETRIC) {
            return graph.load(op.dtype(), op.index(), offset, offset);
          }
          int near = Math.min(row, col);
          int far = Math.max(row, col);
          int upper = stored.offset(near, far, signature.layout());
          int lower = stored.offset(far, near, signature.layout());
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
      return squared(expr, squared(expr, operands.get(0)));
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

  private Entries squared(Expr expr, Entries base) {
    graph.step(true);
    return each(
        expr,
        (row, col) -> {
          Scalar entry = math.plain(base.broadcast(row, col));
          return math.multiply(entry, entry, Rounding.AS_WRITTEN);
        });
  }

  @Override
  public Entries cast(Expr expr, Op.Cast op) {
    Entries operand = entries(expr.operand(0));
    return each(expr, (row, col) -> math.cast(operand.get(row, col), op.dtype()));
  }

  @Override
  public Entries product(Expr expr, Op.Product op) {
    HalfSolves.Match match = halfSolves.of(expr);
    if (match != null) {
      Ldl ldl = ldl(match.solve());
      Entries half = ldl.divide(ldl.substituteForward(entries(match.solve().operand(1))));
      Entries other = entries(match.other());
      return match.onLeft()
          ? multiply(half.transposed(), ldl.substituteForward(other), expr.dtype())
          : multiply(ldl.substituteForward(other.transposed()).transposed(), half, expr.dtype());
    }
    Entries product = entries(expr.operand(0));
    for (Expr factor : expr.operands().subList(1, expr.operands().size())) {
      product = multiply(product, entries(factor), expr.dtype());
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

  /**
   * A pivot's reciprocal can overflow where the quotient would not. It is used only for tangents,
   * and for an inverse, which holds numbers of that size anyway.
   */
  @Override
  public Entries solve(Expr expr, Op.Solve op) {
    Entries right = entries(expr.operand(1));
    boolean free =
        expr.operand(1).op() instanceof Op.Directions
            || right.present().stream().allMatch(Scalar::isOne);
    Rounding rounding = free ? Rounding.FREE : Rounding.AS_WRITTEN;
    // A backward derivative solves with the transpose of a matrix that is factorized already.
    Expr matrix = expr.operand(0);
    boolean transposed = op.method() == Op.Method.LU && matrix.op() instanceof Op.Transpose;
    PivotedLu known = transposed ? lus.get(matrix.operand(0)) : null;
    Entries x =
        known != null
            ? known.solveTransposed(right, rounding)
            : factorization(expr, op.method()).solve(right, rounding);
    return each(expr, x::get);
  }

  @Override
  public Entries determinant(Expr expr, Op.Determinant op) {
    Factorization factors = factorization(expr, op.method());
    return each(
        expr, (row, col) -> op.logarithm() ? factors.logDeterminant() : factors.determinant());
  }

  @Override
  public Entries choleskyFactor(Expr expr, Op.CholeskyFactor op) {
    return each(expr, ldl(expr).factor()::get);
  }

  @Override
  public Entries positiveDefinite(Expr expr, Op.PositiveDefinite op) {
    return each(expr, (row, col) -> ldl(expr).isPositiveDefinite());
  }

  private Factorization factorization(Expr user, Op.Method method) {
    return method == Op.Method.CHOLESKY
        ? ldl(user)
        : lus.computeIfAbsent(user.operand(0), matrix -> new PivotedLu(graph, entries(matrix)));
  }

  private Ldl ldl(Expr user) {
    return ldls.computeIfAbsent(user.operand(0), matrix -> new Ldl(graph, entries(matrix)));
  }
}
