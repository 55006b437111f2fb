package dev.loopless.lower.validate;

import static java.util.Objects.requireNonNull;

import dev.loopless.matrix.AlgebraVisitor;
import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Cancellation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The value in the field of a kernel's results, by plain loops over whole matrices. A field has no
 * sizes, so elimination takes the pivots as they come.
 */
final class MatrixValues implements AlgebraVisitor<long[]> {
  /** The turns that every run-time loop takes. The second reads what the first has left. */
  static final int TURNS = 2;

  private final Map<CallSite, List<long[]>> calls = new HashMap<>();
  private final List<long[]> arguments;
  private final Map<Expr, long[]> values = new HashMap<>();

  private MatrixValues(List<long[]> arguments) {
    this.arguments = arguments;
  }

  /** The arguments and the results are numbered by columns. */
  static List<long[]> of(Kernel kernel, List<long[]> arguments) {
    MatrixValues all = new MatrixValues(arguments);
    for (Expr expr : Expr.reachable(kernel.results())) {
      Cancellation.check();
      all.values.put(expr, expr.accept(all));
    }
    return kernel.results().stream().map(all::of).toList();
  }

  private long[] of(Expr expr) {
    return requireNonNull(values.get(expr));
  }

  private static long[] each(Expr expr, IntToLongFunction entry) {
    long[] entries = new long[expr.shape().size()];
    for (int at = 0; at < entries.length; at++) {
      entries[at] = expr.pattern().has(at) ? entry.applyAsLong(at) : 0;
    }
    return entries;
  }

  /** Such a matrix is only ever moved, whole, into a straight-line piece. */
  @Override
  public long[] opaque(Expr expr) {
    long hash = expr.op().hashCode();
    for (Expr operand : expr.operands()) {
      for (long entry : of(operand)) {
        hash = Field.arbitrary(hash, entry);
      }
    }
    long all = hash;
    return each(expr, at -> Field.arbitrary(all, at));
  }

  @Override
  public long[] input(Expr expr, Op.Input op) {
    return each(
        expr, at -> op.structure() == Structure.IDENTITY ? 1 : arguments.get(op.index())[at]);
  }

  @Override
  public long[] constant(Expr expr, Op.Constant op) {
    return each(expr, at -> Field.of(expr.dtype(), op.values().get(at)));
  }

  @Override
  public long[] directions(Expr expr, Op.Directions op) {
    return of(expr.operand(0));
  }

  @Override
  public long[] gather(Expr expr, Op.Gather op) {
    return each(expr, at -> of(expr.operand(op.picks().operand(at)))[op.picks().entry(at)]);
  }

  @Override
  public long[] transpose(Expr expr, Op.Transpose op) {
    long[] operand = of(expr.operand(0));
    return each(expr, at -> operand[expr.shape().mirror(at)]);
  }

  @Override
  public long[] elementwise(Expr expr, Op.Elementwise op) {
    return each(
        expr,
        at -> {
          long[] x = new long[3];
          for (int index = 0; index < expr.operands().size(); index++) {
            Expr operand = expr.operand(index);
            x[index] = of(operand)[operand.shape().broadcastEntry(expr.shape(), at)];
          }
          return FieldOps.apply(op.op(), x[0], x[1], x[2]);
        });
  }

  /** A cast keeps a zero, whether or not that is known to be one. */
  @Override
  public long[] cast(Expr expr, Op.Cast op) {
    long[] operand = of(expr.operand(0));
    return each(expr, at -> operand[at] == 0 ? 0 : FieldOps.cast(op.dtype(), operand[at]));
  }

  @Override
  public long[] product(Expr expr, Op.Product op) {
    int rows = expr.shape().rows();
    long[] left = of(expr.operand(0));
    for (Expr factor : expr.operands().subList(1, expr.operands().size())) {
      long[] right = of(factor);
      Shape shape = factor.shape();
      long[] product = new long[rows * shape.cols()];
      for (int at = 0; at < right.length; at++) {
        int from = rows * shape.row(at);
        int to = rows * shape.col(at);
        for (int row = 0; right[at] != 0 && row < rows; row++) {
          product[to + row] =
              Field.add(product[to + row], Field.multiply(left[from + row], right[at]));
        }
      }
      left = product;
    }
    return left;
  }

  @Override
  public long[] sum(Expr expr, Op.Sum op) {
    return each(expr, at -> Arrays.stream(of(expr.operand(0))).reduce(0, Field::add));
  }

  @Override
  public long[] norm(Expr expr, Op.Norm op) {
    long squares =
        Arrays.stream(of(expr.operand(0))).map(x -> Field.multiply(x, x)).reduce(0, Field::add);
    return each(expr, at -> unary(ScalarOp.SQRT, squares));
  }

  @Override
  public long[] solve(Expr expr, Op.Solve op) {
    int n = expr.shape().rows();
    long[] a = eliminated(expr, op.method());
    long[] x = of(expr.operand(1)).clone();
    long[] reciprocals = pivots(a, n).map(Field::inverse).toArray();
    for (int start = 0; start < x.length; start += n) {
      for (int k = 0; k < n; k++) {
        subtractMultiple(x, start, a, k * n, x[start + k], k + 1, n);
      }
      for (int k = n - 1; k >= 0; k--) {
        x[start + k] = Field.multiply(x[start + k], reciprocals[k]);
        subtractMultiple(x, start, a, k * n, x[start + k], 0, k);
      }
    }
    return each(expr, at -> x[at]);
  }

  @Override
  public long[] determinant(Expr expr, Op.Determinant op) {
    LongStream pivots = pivots(eliminated(expr, op.method()), expr.operand(0).shape().rows());
    return new long[] {
      op.logarithm()
          ? pivots
              .map(pivot -> unary(ScalarOp.LOG, unary(ScalarOp.ABS, pivot)))
              .reduce(0, Field::add)
          : pivots.reduce(1, Field::multiply)
    };
  }

  @Override
  public long[] choleskyFactor(Expr expr, Op.CholeskyFactor op) {
    Shape shape = expr.shape();
    long[] a = eliminated(expr, Op.Method.CHOLESKY);
    long[] roots = pivots(a, shape.rows()).map(pivot -> unary(ScalarOp.SQRT, pivot)).toArray();
    return each(
        expr, at -> Field.multiply(at == shape.mirror(at) ? 1 : a[at], roots[shape.col(at)]));
  }

  @Override
  public long[] positiveDefinite(Expr expr, Op.PositiveDefinite op) {
    long[] a = eliminated(expr, Op.Method.CHOLESKY);
    return new long[] {FieldOps.apply(ScalarOp.CMPLT, 0, a[a.length - 1], 0)};
  }

  @Override
  public long[] call(Expr expr, Op.Call op) {
    return calls.computeIfAbsent(CallSite.of(expr), this::run).get(op.result());
  }

  private List<long[]> run(CallSite site) {
    List<long[]> state = new ArrayList<>(site.arguments().stream().map(this::of).toList());
    if (!site.callee().isLoop()) {
      return of(site.callee().body(), state);
    }
    for (int turn = 0; turn < TURNS; turn++) {
      List<long[]> next = of(site.callee().body(), state);
      Collections.copy(state, next);
    }
    return state;
  }

  /** The first operand as {@code L U}, both in one matrix and {@code L} without its ones. */
  private long[] eliminated(Expr user, Op.Method method) {
    Shape shape = user.operand(0).shape();
    int n = shape.rows();
    long[] given = of(user.operand(0));
    long[] a = new long[given.length];
    Arrays.setAll(a, at -> given[method == Op.Method.LU ? at : Math.max(at, shape.mirror(at))]);
    for (int k = 0; k < n; k++) {
      long reciprocal = Field.inverse(a[k + k * n]);
      for (int row = k + 1; row < n; row++) {
        a[row + k * n] = Field.multiply(a[row + k * n], reciprocal);
      }
      for (int col = k + 1; col < n; col++) {
        subtractMultiple(a, col * n, a, k * n, a[k + col * n], k + 1, n);
      }
    }
    return a;
  }

  /** Takes from some rows of one column a multiple of another. Each is given by its start. */
  private static void subtractMultiple(
      long[] x, int column, long[] a, int other, long times, int from, int to) {
    for (int row = from; times != 0 && row < to; row++) {
      x[column + row] = Field.subtract(x[column + row], Field.multiply(a[other + row], times));
    }
  }

  private static LongStream pivots(long[] a, int n) {
    return IntStream.range(0, n).mapToLong(k -> a[k + k * n]);
  }

  private static long unary(ScalarOp op, long operand) {
    return FieldOps.apply(op, operand, 0, 0);
  }
}
