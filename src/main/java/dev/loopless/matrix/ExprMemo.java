package dev.loopless.matrix;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A function of expressions that is worked out once for each. Operands are answered before their
 * users, so its rule may ask about them without deep recursion.
 */
public final class ExprMemo<T> {
  private final Map<Expr, T> answers = new HashMap<>();
  private final Function<Expr, List<Expr>> needs;
  private final Function<Expr, T> rule;

  public ExprMemo(Function<Expr, T> rule) {
    this(Expr::operands, rule);
  }

  /** {@code needs} names the operands that the rule will ask about. */
  public ExprMemo(Function<Expr, List<Expr>> needs, Function<Expr, T> rule) {
    this.needs = needs;
    this.rule = rule;
  }

  /** A rule that keeps each expression's value, and so its {@linkplain Expr#name name}. */
  public static UnaryOperator<Expr> keepingNames(UnaryOperator<Expr> rewrite) {
    return expr -> rewrite.apply(expr).named(expr.name());
  }

  public T of(Expr root) {
    T known = answers.get(root);
    if (known != null) {
      return known;
    }
    List<Expr> missing =
        isReady(root)
            ? List.of(root)
            : Expr.reachable(List.of(root), needs, each -> !answers.containsKey(each));
    for (Expr expr : missing) {
      if (!answers.containsKey(expr)) {
        answers.put(expr, rule.apply(expr));
      }
    }
    return Objects.requireNonNull(answers.get(root));
  }

  /** Most questions come operands first, and so need no search. */
  private boolean isReady(Expr expr) {
    for (Expr operand : needs.apply(expr)) {
      if (!answers.containsKey(operand)) {
        return false;
      }
    }
    return true;
  }

  public List<T> of(List<Expr> exprs) {
    List<T> all = new ArrayList<>(exprs.size());
    for (Expr expr : exprs) {
      all.add(of(expr));
    }
    return all;
  }
}
