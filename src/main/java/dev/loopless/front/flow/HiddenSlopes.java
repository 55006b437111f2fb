package dev.loopless.front.flow;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Refuses a derivative that would miss a path from its variable to its function. The body of a loop
 * or a function is built on placeholders, and no edge of the graph says what those come from.
 */
public final class HiddenSlopes {
  private final List<Expr> jacobians = new ArrayList<>();

  /** The expressions whose values each placeholder takes. */
  private final Map<Expr, List<Expr>> sources = new HashMap<>();

  /** For a variable that a loop carries, what else it carries that was computed from that. */
  private final Map<Expr, Set<Expr>> followers = new HashMap<>();

  HiddenSlopes() {}

  /** Checks a new {@link Op.Jacobian}, now and whenever a body around it is complete. */
  public void note(Expr jacobian) {
    jacobians.add(jacobian);
    checkFrom(count() - 1);
  }

  int count() {
    return jacobians.size();
  }

  void feed(Expr placeholder, List<Expr> values) {
    sources.put(placeholder, values);
  }

  void follow(Expr variable, Expr follower) {
    followers.computeIfAbsent(variable, unseen -> new HashSet<>()).add(follower);
  }

  void checkFrom(int first) {
    for (Expr jacobian : sources.isEmpty() ? List.<Expr>of() : jacobians.subList(first, count())) {
      for (Expr variable : jacobian.operands().subList(1, jacobian.operands().size())) {
        if (isMissed(jacobian.operand(0), variable)) {
          String name = ((Op.Variable) variable.op()).name();
          throw new DiagnosticException(
              Diagnostic.error(
                      jacobian.origin(),
                      "this value depends on "
                          + name
                          + " through another that a run-time loop carries")
                  .withHelp(
                      "to hold that one fixed, differentiate by a copy: let z = "
                          + name
                          + "; deriv(f(z), z) end. To follow it, differentiate after the loop by a name that the loop does not assign"));
        }
      }
    }
  }

  private boolean isMissed(Expr function, Expr variable) {
    Set<Expr> visible =
        behind(List.of(function), expr -> expr.equals(variable) ? List.of() : expr.operands());
    if (!Collections.disjoint(visible, followers.getOrDefault(variable, Set.of()))) {
      return true;
    }
    // Only a body that was begun after the variable was defined can have been given it.
    Function<Expr, List<Expr>> hidden =
        expr -> expr.id() > variable.id() ? sources.getOrDefault(expr, List.of()) : List.of();
    Set<Expr> given =
        behind(
            visible.stream().flatMap(expr -> hidden.apply(expr).stream()).toList(),
            expr ->
                expr.equals(variable)
                    ? List.of()
                    : expr.op() instanceof Op.Input ? hidden.apply(expr) : expr.operands());
    return given.contains(variable)
        || !Collections.disjoint(given, followers.getOrDefault(variable, Set.of()));
  }

  /** What some numbers are computed from along some edges. No slope passes through a Bool. */
  static Set<Expr> behind(List<Expr> roots, Function<Expr, List<Expr>> edges) {
    return new HashSet<>(Expr.reachable(roots, edges, expr -> expr.dtype() != DType.BOOL));
  }
}
