package dev.loopless.structure;

import dev.loopless.matrix.ChainOrder;
import dev.loopless.matrix.Cost;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Puts parentheses in all of a kernel's chains of products, the costliest chain first. A part of a
 * chain is free if it or its transpose has been computed, and a symmetric part costs one triangle.
 * A part that several chains could use is cheaper to each: {@code A * B * x} and {@code A * B * y}
 * pay half of {@code A * B}. The user's own parentheses and names are kept.
 */
final class ProductOrder implements ChainOrder.Builder {
  private final Facts facts;
  private final Graph graph;
  private final Consumer<MatrixRule> fired;
  private final Map<List<Expr>, Expr> computed = new HashMap<>();
  private final Map<List<Expr>, Integer> takers = new HashMap<>();
  private final Map<Expr, Expr> ordered = new HashMap<>();
  private final List<Association> associations = new ArrayList<>();
  private final ExprMemo<Expr> rewritten = new ExprMemo<>(ExprMemo.keepingNames(this::rewrite));

  ProductOrder(Facts facts, Consumer<MatrixRule> fired) {
    this.facts = facts;
    this.graph = facts.graph();
    this.fired = fired;
  }

  List<Expr> apply(List<Expr> results) {
    Map<Expr, Long> urgency = new LinkedHashMap<>();
    for (Expr expr : Expr.reachable(results)) {
      if (expr.op() instanceof Op.Product) {
        urgency.put(expr, expr.operands().size() == 2 ? Long.MAX_VALUE : Cost.of(expr));
      }
    }
    List<Expr> chains =
        urgency.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(Map.Entry::getKey)
            .toList();
    chains.forEach(chain -> countParts(chain, 1));
    for (Expr chain : chains) {
      graph.at(chain.origin());
      if (existing(chain.operands()).isPresent()) {
        fired.accept(MatrixRule.SHARE_PRODUCT);
      } else if (chain.operands().size() > 2) {
        fired.accept(MatrixRule.ORDER_PRODUCT);
      }
      Expr pairs = ChainOrder.cheapest(chain.operands(), this);
      ordered.put(chain, pairs);
      if (chain.operands().size() > 2) {
        associations.add(new Association(chain, pairs));
      }
      countParts(chain, -1);
    }
    return rewritten.of(results);
  }

  List<Association> associations() {
    return associations.stream()
        .sorted(Comparator.comparingInt(each -> each.chain().id()))
        .toList();
  }

  @Override
  public Expr multiply(List<Expr> factors, Expr left, Expr right) {
    Expr product = product(left, right);
    computed.put(List.copyOf(factors), product);
    return product;
  }

  @Override
  public double share(List<Expr> factors) {
    int n = factors.get(0).shape().rows();
    boolean symmetric = factors.equals(ProductRules.reversed(factors, facts));
    return (symmetric ? (n + 1.0) / (2 * n) : 1) / Math.max(1, takers.getOrDefault(factors, 1));
  }

  @Override
  public Optional<Expr> existing(List<Expr> factors) {
    return Optional.ofNullable(computed.get(factors))
        .or(
            () ->
                Optional.ofNullable(computed.get(ProductRules.reversed(factors, facts)))
                    .map(facts::transposed));
  }

  /** {@code inv(A) * B → A \ B}, if B is thinner than A: less work, and less rounding. */
  private Expr product(Expr left, Expr right) {
    if (isInverse(left) && right.shape().cols() < right.shape().rows()) {
      fired.accept(MatrixRule.SOLVE_NOT_INVERT);
      return graph.node(left.op(), left.operand(0), right);
    } else if (isInverse(right)
        && left.shape().rows() < left.shape().cols()
        && facts.symmetry().holds(right)) {
      return facts.transposed(product(right, facts.transposed(left)));
    }
    return graph.product(left, right);
  }

  private boolean isInverse(Expr expr) {
    return expr.op() instanceof Op.Solve && facts.constants().isIdentity(expr.operand(1));
  }

  /** Adds a chain to the possible takers of each run of its factors, or with -1 removes it. */
  private void countParts(Expr chain, int change) {
    List<Expr> factors = chain.operands();
    if (factors.size() == 2 || factors.size() > ChainOrder.MAX_RUN) {
      return;
    }
    Set<List<Expr>> parts = new HashSet<>();
    for (List<Expr> side : List.of(factors, ProductRules.reversed(factors, facts))) {
      for (int first = 0; first < side.size(); first++) {
        for (int end = first + 2; end <= side.size(); end++) {
          parts.add(side.subList(first, end));
        }
      }
    }
    parts.forEach(part -> takers.merge(part, change, Integer::sum));
  }

  private Expr rewrite(Expr expr) {
    Expr pairs = ordered.getOrDefault(expr, expr);
    return pairs.equals(expr)
        ? graph.rebuild(expr, rewritten.of(expr.operands()))
        : rewritten.of(pairs);
  }
}
