package dev.loopless.matrix;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where each expression that some results need is used. */
public final class Uses {
  private final List<Expr> expressions;
  private final Set<Expr> results;
  private final Map<Expr, List<Expr>> users = new HashMap<>();

  public Uses(List<Expr> results) {
    this.results = Set.copyOf(results);
    expressions = Expr.reachable(results);
    for (Expr user : expressions) {
      for (Expr operand : user.operands()) {
        users.computeIfAbsent(operand, unused -> new ArrayList<>(2)).add(user);
      }
    }
  }

  /** Operands before their users. */
  public List<Expr> expressions() {
    return expressions;
  }

  /** One for each time that the expression is an operand. */
  public List<Expr> users(Expr expr) {
    return users.getOrDefault(expr, List.of());
  }

  public boolean isResult(Expr expr) {
    return results.contains(expr);
  }

  public boolean isShared(Expr expr) {
    return users(expr).size() + (isResult(expr) ? 1 : 0) > 1;
  }
}
