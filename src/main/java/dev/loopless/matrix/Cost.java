package dev.loopless.matrix;

import dev.loopless.scalar.Absence;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Estimates an expression's own scalar operations from zero patterns alone, without doing any of
 * them. A fused multiply-add counts as two.
 */
public final class Cost implements Visitor<Long> {
  /** The most entries in the results of a kernel. A store is no operation, but it is code. */
  private static final int MAX_STORES = 250_000;

  private static final Cost ESTIMATE = new Cost();

  private Cost() {}

  public static long of(Expr expr) {
    return expr.accept(ESTIMATE);
  }

  /** Refuses a kernel at the expression with which it passes the limit. */
  public static void check(Kernel kernel, long limit) {
    check(kernel, limit, 1);
  }

  /** Refuses only a kernel that needs so many times the limit. */
  public static void check(Kernel kernel, long limit, int times) {
    check(kernel, limit, times, Cost::of);
  }

  /** The same with another price for each expression. */
  public static void check(Kernel kernel, long limit, int times, ToLongFunction<Expr> price) {
    long total = 0;
    for (Expr expr : Subroutine.everythingBehind(kernel.results())) {
      total += price.applyAsLong(expr);
      if (total / times > limit) {
        String message =
            String.format(
                Locale.ROOT,
                "%s needs about %,d operations up to here, past the limit of %,d",
                kernel.name().isEmpty() ? "this" : kernel.name(),
                total,
                limit);
        throw new DiagnosticException(
            Diagnostic.error(expr.origin(), message)
                .withHelp(
                    "compile with --optimize size, declare structures, split the kernel, or raise --max-ops"));
      }
    }
  }

  /** Refuses a kernel at the result with which it stores too many entries. */
  public static void checkStores(Kernel kernel) {
    long total = 0;
    for (Kernel.Port output : kernel.outputs()) {
      Shape shape = output.value().shape();
      total += output.packing() == Packing.WHOLE ? shape.size() : output.value().pattern().count();
      if (total > MAX_STORES) {
        String message =
            String.format(
                Locale.ROOT,
                "the results have %,d entries up to here, past the limit of %,d",
                total,
                MAX_STORES);
        throw new DiagnosticException(
            Diagnostic.error(output.span(), message)
                .withHelp("each entry is a line of C; compile one block, and loop over it in C"));
      }
    }
  }

  @Override
  public Long input(Expr expr, Op.Input op) {
    return 0L;
  }

  @Override
  public Long constant(Expr expr, Op.Constant op) {
    return 0L;
  }

  @Override
  public Long variable(Expr expr, Op.Variable op) {
    return 0L;
  }

  @Override
  public Long jacobian(Expr expr, Op.Jacobian op) {
    return (long) expr.shape().size();
  }

  @Override
  public Long directions(Expr expr, Op.Directions op) {
    return 0L;
  }

  @Override
  public Long refusal(Expr expr, Op.Refusal op) {
    return 0L;
  }

  @Override
  public Long byRecipe(Expr expr, Op.ByRecipe op) {
    // Its own nodes are counted once it is spelt out. This is the order of a factorization.
    Shape shape = expr.operand(0).shape();
    return 10L * shape.size() * Math.min(shape.rows(), shape.cols());
  }

  @Override
  public Long implicit(Expr expr, Op.Implicit op) {
    return 0L;
  }

  @Override
  public Long gather(Expr expr, Op.Gather op) {
    return 0L;
  }

  @Override
  public Long transpose(Expr expr, Op.Transpose op) {
    return 0L;
  }

  @Override
  public Long elementwise(Expr expr, Op.Elementwise op) {
    return IntStream.range(0, expr.is(ScalarOp.NEG) ? 0 : expr.shape().size())
        .filter(at -> op.absence(expr.operands(), expr.shape(), at) == Absence.COMPUTED)
        .count();
  }

  @Override
  public Long cast(Expr expr, Op.Cast op) {
    return (long) expr.pattern().count();
  }

  @Override
  public Long lookup(Expr expr, Op.Lookup op) {
    return (long) expr.shape().size();
  }

  @Override
  public Long product(Expr expr, Op.Product op) {
    return Math.max(0, 2 * ChainOrder.multiplications(expr.operands()) - expr.pattern().count());
  }

  @Override
  public Long sum(Expr expr, Op.Sum op) {
    return Math.max(0L, expr.operand(0).pattern().count() - 1);
  }

  @Override
  public Long norm(Expr expr, Op.Norm op) {
    return 4L * expr.operand(0).pattern().count();
  }

  @Override
  public Long solve(Expr expr, Op.Solve op) {
    Pattern matrix = expr.operand(0).pattern();
    Pattern factors = isTriangular(matrix) ? matrix : matrix.inverse();
    return factorization(matrix, op.method())
        + 2 * factors.multiplications(expr.pattern())
        - expr.pattern().count();
  }

  @Override
  public Long determinant(Expr expr, Op.Determinant op) {
    return factorization(expr.operand(0).pattern(), op.method()) + expr.operand(0).shape().rows();
  }

  @Override
  public Long cofactors(Expr expr, Op.Cofactors op) {
    Pattern filled = expr.pattern();
    return factorization(expr.operand(0).pattern(), Op.Method.LU)
        + 2 * filled.multiplications(filled);
  }

  @Override
  public Long choleskyFactor(Expr expr, Op.CholeskyFactor op) {
    return factorization(expr.operand(0).pattern(), Op.Method.CHOLESKY) + expr.pattern().count();
  }

  @Override
  public Long positiveDefinite(Expr expr, Op.PositiveDefinite op) {
    return factorization(expr.operand(0).pattern(), Op.Method.CHOLESKY);
  }

  /** A subroutine's own work is counted once, however often it is called. */
  @Override
  public Long call(Expr expr, Op.Call op) {
    return (long) expr.shape().size();
  }

  /** A third of a product of the filled-in matrix for LU, as much again to pivot, half for LDLᵀ. */
  private static long factorization(Pattern matrix, Op.Method method) {
    if (isTriangular(matrix)) {
      return 0;
    }
    Pattern filled = matrix.inverse();
    return filled.multiplications(filled) * (method == Op.Method.LU ? 4 : 1) / 3;
  }

  private static boolean isTriangular(Pattern matrix) {
    return matrix.fits(Structure.LOWER_TRIANGULAR) || matrix.fits(Structure.UPPER_TRIANGULAR);
  }
}
