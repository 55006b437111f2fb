package dev.loopless.lower.roll;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.LOG;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.SQRT;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.uir.rolled.Counter.COLUMN;
import static dev.loopless.uir.rolled.Counter.ROW;
import static dev.loopless.uir.rolled.Datum.apply;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Action.Assign;
import dev.loopless.uir.rolled.Action.Call;
import dev.loopless.uir.rolled.Action.Loop;
import dev.loopless.uir.rolled.Action.Safeguard;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Counter;
import dev.loopless.uir.rolled.Datum;
import dev.loopless.uir.rolled.Datum.Cell;
import dev.loopless.uir.rolled.Offset;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes solves and determinants as calls of the {@link Solvers}. Each matrix is factorized once.
 */
final class Systems {
  private record Problem(Expr matrix, Op.Method method) {}

  /** The swaps are null without pivoting. */
  private record Factors(int n, Area entries, @Nullable Area swaps) {
    Cell pivot(Counter counter) {
      return entries.at(counter.times(n + 1));
    }

    Datum isPositive() {
      return apply(CMPLT, Datum.number(entries.dtype(), 0), entries.at(n * n - 1));
    }
  }

  private final Spots spots;
  private final Sweeps sweeps;
  private final Solvers solvers;
  private final List<Action> out;
  private final Map<Problem, Factors> factorized = new HashMap<>();

  Systems(Spots spots, Sweeps sweeps, Solvers solvers, List<Action> out) {
    this.spots = spots;
    this.sweeps = sweeps;
    this.solvers = solvers;
    this.out = out;
  }

  /**
   * Whether dense loops suit a matrix. They take its zeros for numbers, so every unknown must
   * depend on every entry anyway, or else a NaN would spread further than it should.
   */
  static boolean suit(Pattern matrix) {
    return 3L * matrix.count() >= matrix.shape().size() && matrix.inverse().isDense();
  }

  static boolean isFullTriangle(Pattern matrix) {
    return matrix.equals(Pattern.of(matrix.shape(), Structure.LOWER_TRIANGULAR))
        || matrix.equals(Pattern.of(matrix.shape(), Structure.UPPER_TRIANGULAR));
  }

  void solve(Expr expr, Op.Method method) {
    Expr matrix = expr.operand(0);
    Shape shape = expr.shape();
    int n = shape.rows();
    boolean triangular = isFullTriangle(matrix.pattern());
    // An upper triangle is a lower one with its rows and columns in reverse order.
    boolean reversed = triangular && matrix.pattern().has(0, n - 1);
    Factors factors = triangular ? triangle(matrix, reversed) : factors(matrix, method);
    Area x = Area.scratch(expr.dtype(), shape.size());
    IntFunction<Spot> spot =
        at -> new Spot(x, reversed ? shape.entry(n - 1 - shape.row(at), shape.col(at)) : at);
    BitSet present = Needs.present(expr);
    sweeps.copy(expr.operand(1), present, spot);
    present.stream().forEach(at -> spots.put(expr, at, spot.apply(at)));

    List<Nests.Point> columns = new ArrayList<>();
    for (int col = 0; col < shape.cols(); col++) {
      int unknowns = present.get(col * n, col * n + n).cardinality();
      if (unknowns > 0) {
        columns.add(new Nests.Point(col, 0, col * n, n - unknowns));
      }
    }
    Cell a = factors.entries.at(0);
    out.addAll(
        Nests.over(
            columns,
            numbers -> {
              Cell column = x.at(numbers.get(0));
              if (triangular) {
                return List.of(new Call(solvers.triangular(n), List.of(a, column, numbers.get(1))));
              }
              Action substitute = new Call(solvers.substitute(n), List.of(a, column));
              Area swaps = factors.swaps;
              return swaps == null
                  ? List.of(substitute)
                  : List.of(new Call(solvers.permute(n), List.of(swaps.at(0), column)), substitute);
            }));
  }

  void determinant(Expr expr, Op.Determinant op) {
    Factors factors = factors(expr.operand(0), op.method());
    DType dtype = expr.dtype();
    Datum zero = Datum.number(dtype, 0);
    Cell pivot = factors.pivot(ROW);
    Cell total = sweeps.sum(0, dtype);
    Cell signed = op.logarithm() ? sweeps.sum(1, dtype) : total;
    List<Action> flip = List.of(new Assign(signed, apply(SUB, zero, signed)));
    List<Action> step = new ArrayList<>();
    out.add(new Assign(signed, Datum.number(dtype, 1)));
    if (op.logarithm()) {
      out.add(new Assign(total, zero));
      step.add(new Assign(total, apply(ADD, total, apply(LOG, apply(ABS, pivot)))));
      step.add(new Safeguard(apply(CMPLT, pivot, zero), flip));
    } else {
      step.add(new Assign(total, apply(MUL, total, pivot)));
    }
    if (factors.swaps != null) {
      step.add(new Safeguard(apply(CMPLT, ROW, factors.swaps.at(ROW.times(1))), flip));
    }
    out.add(new Loop(ROW, Offset.of(0), Offset.of(factors.n), step));
    if (op.logarithm()) {
      Datum regular = apply(CMPLT, Datum.number(dtype, Double.NEGATIVE_INFINITY), total);
      out.add(new Safeguard(apply(AND, apply(CMPLT, signed, zero), regular), spoil(total)));
    }
    out.add(spots.keep(expr, total));
  }

  void positiveDefinite(Expr expr) {
    out.add(spots.keep(expr, factors(expr.operand(0), Op.Method.CHOLESKY).isPositive()));
  }

  void choleskyFactor(Expr expr) {
    Factors factors = factors(expr.operand(0), Op.Method.CHOLESKY);
    int n = factors.n;
    Area lower = Area.scratch(expr.dtype(), n * n);
    Cell root = sweeps.sum(0, expr.dtype());
    Offset below = ROW.times(1).plus(n, COLUMN);
    Action scale = new Assign(lower.at(below), apply(MUL, factors.entries.at(below), root));
    List<Action> column =
        List.of(
            new Assign(root, apply(SQRT, factors.pivot(COLUMN))),
            new Safeguard(apply(NOT, factors.isPositive()), spoil(root)),
            new Assign(lower.at(COLUMN.times(n + 1)), root),
            new Loop(ROW, COLUMN.plus(1), Offset.of(n), List.of(scale)));
    out.add(new Loop(COLUMN, Offset.of(0), Offset.of(n), column));
    Needs.present(expr).stream().forEach(at -> spots.put(expr, at, new Spot(lower, at)));
  }

  private static List<Action> spoil(Cell cell) {
    return List.of(new Assign(cell, Datum.number(cell.dtype(), Double.NaN)));
  }

  private Factors triangle(Expr matrix, boolean reversed) {
    int last = matrix.shape().size() - 1;
    Area a = Area.scratch(matrix.dtype(), last + 1);
    sweeps.copy(matrix, Needs.present(matrix), at -> new Spot(a, reversed ? last - at : at));
    return new Factors(matrix.shape().rows(), a, null);
  }

  private Factors factors(Expr matrix, Op.Method method) {
    return factorized.computeIfAbsent(new Problem(matrix, method), this::factorize);
  }

  private Factors factorize(Problem problem) {
    Shape shape = problem.matrix.shape();
    int n = shape.rows();
    boolean pivots = problem.method == Op.Method.LU;
    Area a = Area.scratch(problem.matrix.dtype(), shape.size());
    BitSet read = Needs.entries(shape, at -> pivots || shape.row(at) <= shape.col(at));
    sweeps.copy(problem.matrix, read, at -> new Spot(a, at));
    if (!pivots) {
      out.add(new Call(solvers.cholesky(n), List.of(a.at(0))));
      return new Factors(n, a, null);
    }
    Area swaps = Area.scratch(DType.I32, n);
    out.add(new Call(solvers.lu(n), List.of(a.at(0), swaps.at(0))));
    return new Factors(n, a, swaps);
  }
}
