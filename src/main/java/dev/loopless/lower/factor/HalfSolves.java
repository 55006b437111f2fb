package dev.loopless.lower.factor;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Cholesky solves that need no back substitution. With {@code S = L D L'}, the product
 * {@code (S \ G)' * H} is {@code (D \ (L \ G))' * (L \ H)}. That pays if such products are all that
 * uses the solve and H is mostly G itself, as in a Kalman update or a Mahalanobis distance.
 */
final class HalfSolves {
  /** A product with a solve on the right, or with its transpose on the left. */
  record Match(Expr product, Expr solve, boolean onLeft) {
    Expr other() {
      return product.operand(onLeft ? 1 : 0);
    }
  }

  private final Map<Expr, Match> matches = new HashMap<>();

  HalfSolves(List<Expr> results) {
    Uses uses = new Uses(results);
    for (Expr expr : uses.expressions()) {
      if (expr.op() instanceof Op.Solve solve && solve.method() == Op.Method.CHOLESKY) {
        List<Match> found = products(expr, uses);
        if (expr.operand(1).pattern().isDense() && extraColumns(found) < expr.shape().cols()) {
          found.forEach(match -> matches.put(match.product, match));
        }
      }
    }
  }

  @Nullable Match of(Expr product) {
    return matches.get(product);
  }

  /** Every use of a solve, or nothing if one of them needs the solve itself. */
  private static List<Match> products(Expr solve, Uses uses) {
    List<Match> found = new ArrayList<>();
    boolean needed = uses.isResult(solve);
    for (Expr user : uses.users(solve)) {
      if (user.op() instanceof Op.Transpose) {
        needed |= uses.isResult(user);
        uses.users(user).forEach(product -> found.add(new Match(product, solve, true)));
      } else {
        found.add(new Match(user, solve, false));
      }
    }
    return !needed && found.stream().allMatch(HalfSolves::fits) ? found : List.of();
  }

  /** Dense factors carry the NaN of a failed factorization to every entry. */
  private static boolean fits(Match match) {
    Expr product = match.product;
    return product.isProductOfTwo()
        && match.other().pattern().isDense()
        && !(untransposed(match.other()).op() instanceof Op.Solve);
  }

  /** How many columns besides the solve's own must be substituted forward. */
  private static int extraColumns(List<Match> found) {
    int columns = 0;
    for (Match match : found) {
      Expr other = match.other();
      if (!untransposed(other).equals(untransposed(match.solve.operand(1)))) {
        columns += match.onLeft ? other.shape().cols() : other.shape().rows();
      }
    }
    return columns;
  }

  private static Expr untransposed(Expr expr) {
    return expr.op() instanceof Op.Transpose ? expr.operand(0) : expr;
  }
}
