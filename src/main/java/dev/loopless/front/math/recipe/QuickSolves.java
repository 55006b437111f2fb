package dev.loopless.front.math.recipe;

import static java.util.Objects.requireNonNull;

import dev.loopless.matrix.CallRewriting;
import dev.loopless.matrix.Constants;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Structure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives the solves and inverses of a simplified kernel a {@link Shortcut} around pivoting, wherever
 * that is less work. Derivatives have been taken by then, so none goes through either path.
 */
public final class QuickSolves {
  /** Past this size the second method would add too much to the time that compiling takes. */
  private static final int MAX_SIZE = 16;

  /** Each solve has a careful path of its own, in which nothing is shared. */
  private static final int MOST_SOLVES = 3;

  private static final Op SOLVE = new Op.Solve(Op.Method.LU);

  private final Kernel kernel;
  private final boolean inLanes;
  private final Constants constants = new Constants();
  private final ExprMemo<Expr> rewritten = new ExprMemo<>(ExprMemo.keepingNames(this::rewrite));
  private final ExprMemo<Boolean> varying = new ExprMemo<>(this::varies);

  /** What would share the LU factors of each matrix, which serve its transpose too. */
  private final Map<Expr, List<Expr>> users = new HashMap<>();

  private QuickSolves(Kernel kernel, boolean inLanes) {
    this.kernel = kernel;
    this.inLanes = inLanes;
  }

  /**
   * Rewrites a kernel and its subroutines.
   *
   * @param inLanes whether the entries of its matrices will share vectors
   */
  public static Kernel apply(Kernel kernel, boolean inLanes) {
    CallRewriting inside = callee -> callee.with(new QuickSolves(callee.body(), inLanes).run());
    return new QuickSolves(inside.applyTo(kernel), inLanes).run();
  }

  private Kernel run() {
    List<Expr> all = Expr.reachable(kernel.results());
    for (Expr expr : all) {
      if (needsLu(expr)) {
        users.computeIfAbsent(factorized(expr), matrix -> new ArrayList<>()).add(expr);
      }
    }
    rewritten.of(all);
    return kernel.withResults(rewritten.of(kernel.results()));
  }

  private static boolean needsLu(Expr expr) {
    if (expr.op() instanceof Op.Determinant determinant) {
      return determinant.method() == Op.Method.LU
          && (determinant.logarithm() || expr.operand(0).shape().rows() > Adjugate.MAX_SIZE);
    }
    return expr.op().equals(SOLVE) || expr.op() instanceof Op.Cofactors;
  }

  private static Expr factorized(Expr user) {
    Expr matrix = user.operand(0);
    return matrix.op() instanceof Op.Transpose ? matrix.operand(0) : matrix;
  }

  private boolean varies(Expr expr) {
    return expr.op() instanceof Op.Input || varying.of(expr.operands()).contains(true);
  }

  private Expr rewrite(Expr expr) {
    List<Expr> operands = rewritten.of(expr.operands());
    return expr.op().equals(SOLVE) && pays(expr)
        ? checked(expr, operands)
        : kernel.graph().rebuild(expr, operands);
  }

  /**
   * A shortcut saves work on the matrix, and spends some on each right-hand side. A small matrix
   * has so few pivots to choose from that only its inverse gains.
   */
  private boolean pays(Expr solve) {
    Expr matrix = solve.operand(0);
    int n = matrix.shape().rows();
    List<Expr> sharing = requireNonNull(users.get(factorized(solve)));
    if (matrix.pattern().fits(Structure.LOWER_TRIANGULAR)
        || matrix.pattern().fits(Structure.UPPER_TRIANGULAR)
        || !varying.of(matrix)) {
      return false;
    } else if (n <= Adjugate.MAX_SIZE) {
      return sharing.size() == 1 && constants.isIdentity(solve.operand(1));
    }
    return n <= MAX_SIZE
        && GaussJordan.suits(matrix.pattern())
        && sharing.size() <= MOST_SOLVES
        && sharing.stream()
            .allMatch(user -> user.op().equals(SOLVE) && user.operand(0).equals(matrix))
        && sharing.stream().mapToInt(user -> user.shape().cols()).sum() <= n / 4;
  }

  private Expr checked(Expr solve, List<Expr> operands) {
    Mat a = new Mat(kernel.graph().at(solve.origin()), operands.get(0), /* forSpeed= */ true);
    Mat sides = a.with(operands.get(1));
    List<Mat> solution =
        a.rows() <= Adjugate.MAX_SIZE
            ? Adjugate.inverse(a, inLanes)
                .orElse(
                    "pivoted_inverse",
                    List.of(a),
                    x -> List.of(x.get(0).solve(a.identity(a.rows()))))
            : GaussJordan.solve(a, sides, inLanes)
                .orElse("pivoted_solve", List.of(a, sides), x -> List.of(x.get(0).solve(x.get(1))));
    return solution.get(0).only(solve.pattern()::has).expr();
  }
}
