package dev.loopless.matrix;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Associates a chain of products the cheapest way, counting only terms that are present. */
public final class ChainOrder {
  /** The search is cubic, so a longer chain is ordered in runs of this many factors. */
  public static final int MAX_RUN = 24;

  /** Builds products, and knows what a part of a chain costs beyond its multiplications. */
  public interface Builder {
    /** The product of two neighbouring parts, which together have these factors. */
    Expr multiply(List<Expr> factors, Expr left, Expr right);

    /** The share of its last product's multiplications that a part is charged. */
    default double share(List<Expr> factors) {
      return 1;
    }

    /** A part that has been computed already, and so costs nothing. */
    default Optional<Expr> existing(List<Expr> factors) {
      return Optional.empty();
    }
  }

  /** The best way to compute a part: its first {@code split} factors times the rest. */
  private record Plan(Pattern pattern, double cost, int split) {}

  private final List<Expr> factors;
  private final Builder builder;

  /** By first factor and by number of factors. */
  private final Plan[][] plans;

  private ChainOrder(List<Expr> factors, Builder builder) {
    this.factors = factors;
    this.builder = builder;
    plans = new Plan[factors.size()][factors.size() + 1];
    for (int length = 1; length <= factors.size(); length++) {
      for (int first = 0; first + length <= factors.size(); first++) {
        plans[first][length] = plan(first, length);
      }
    }
  }

  public static Expr cheapest(List<Expr> factors, Builder builder) {
    // A thin end stays thin when the chain is consumed from it.
    boolean fromRight =
        factors.get(factors.size() - 1).shape().cols() <= factors.get(0).shape().rows();
    List<Expr> rest = new ArrayList<>(factors);
    while (rest.size() > 1) {
      int length = Math.min(MAX_RUN, rest.size());
      int first = fromRight ? rest.size() - length : 0;
      List<Expr> run = rest.subList(first, first + length);
      Expr product = new ChainOrder(List.copyOf(run), builder).build(0, length);
      run.clear();
      run.add(product);
    }
    return rest.get(0);
  }

  /** The multiplications of the cheapest order. For a very long chain, one for each entry. */
  static long multiplications(List<Expr> factors) {
    if (factors.size() == 2) {
      return factors.get(0).pattern().multiplications(factors.get(1).pattern());
    }
    if (factors.size() > MAX_RUN) {
      return factors.stream().mapToLong(factor -> factor.pattern().count()).sum();
    }
    return (long) new ChainOrder(factors, (all, left, right) -> left).plans[0][factors.size()].cost;
  }

  private Plan plan(int first, int length) {
    if (length == 1) {
      return new Plan(factors.get(first).pattern(), 0, 0);
    }
    List<Expr> part = factors.subList(first, first + length);
    double share = builder.share(part);
    double least = Double.POSITIVE_INFINITY;
    int best = length - 1;
    for (int split = length - 1; split > 0; split--) {
      Plan left = plans[first][split];
      Plan right = plans[first + split][length - split];
      double cost = left.cost + right.cost + share * left.pattern.multiplications(right.pattern);
      if (cost < least) {
        least = cost;
        best = split;
      }
    }
    Pattern left = plans[first][best].pattern;
    Pattern right = plans[first + best][length - best].pattern;
    return new Plan(left.times(right), builder.existing(part).isPresent() ? 0 : least, best);
  }

  private Expr build(int first, int length) {
    if (length == 1) {
      return factors.get(first);
    }
    int split = plans[first][length].split;
    List<Expr> part = factors.subList(first, first + length);
    return builder
        .existing(part)
        .orElseGet(
            () ->
                builder.multiply(part, build(first, split), build(first + split, length - split)));
  }
}
