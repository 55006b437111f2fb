package dev.loopless.uir.simplify;

import dev.loopless.uir.Op.Plain;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Makes programs smaller. Every result has the bits of its original (any NaN for any NaN) on every
 * input where the original has no error.
 */
public final class Simplifier {
  /** Searches cost tens of times more than rules, so all their rounds visit only this many. */
  private static final int MOST_STATEMENTS_TO_SEARCH = 20_000;

  /** A round that removes nothing may still prepare a gain for the next. */
  private static final int MOST_IDLE_ROUNDS = 2;

  private static final List<Rule> RULES =
      Stream.of(
              FoldingRules.RULES,
              Identities.RULES,
              VectorRules.RULES,
              MemoryRules.RULES,
              DivisionRules.RULES,
              FloatRules.RULES,
              CastRules.RULES,
              OrderRules.RULES,
              ChoiceRules.RULES)
          .flatMap(List::stream)
          .toList();

  private static final List<Rule> SEARCHES =
      Stream.of(
              TableSearches.RULES,
              PolynomialSearches.RULES,
              ChainSearches.RULES,
              ChoiceSearches.RULES)
          .flatMap(List::stream)
          .toList();

  private Simplifier() {}

  /**
   * A simplified slice.
   *
   * @param fired how often each rule applied, by name
   */
  public record Result(Slice slice, Map<String, Integer> fired) {}

  /**
   * Inlines calls and seeks the fewest statements, with every rule.
   *
   * @throws dev.loopless.uir.NodeException if inlining passes its limit
   */
  public static Result minimize(Slice slice) {
    Map<String, Integer> fired = new TreeMap<>();
    Slice best = new Rewriter(RULES, List.of(), fired).rewrite(Inliner.inline(slice));
    // A search may reuse any earlier node, and with stores that could leave a load no place to run.
    boolean pure = best.graph().nodes().stream().noneMatch(node -> node.op() == Plain.STORE);
    long cost = best.cost();
    long searched = cost;
    for (int idle = 0; pure && idle < MOST_IDLE_ROUNDS && searched <= MOST_STATEMENTS_TO_SEARCH; ) {
      Map<String, Integer> firedNow = new TreeMap<>();
      Slice next = new Rewriter(RULES, SEARCHES, firedNow).rewrite(best);
      long nextCost = next.cost();
      if (firedNow.isEmpty() || nextCost > cost) {
        break;
      }
      firedNow.forEach((name, count) -> fired.merge(name, count, Integer::sum));
      idle = nextCost < cost ? 0 : idle + 1;
      best = next;
      cost = nextCost;
      searched += cost;
    }
    return new Result(best, fired);
  }

  /** What each rule does, by name, in the order in which they are tried. */
  public static Map<String, String> equations() {
    Map<String, String> equations = new LinkedHashMap<>();
    Stream.concat(RULES.stream(), SEARCHES.stream())
        .forEach(rule -> equations.put(rule.name(), rule.equation()));
    return equations;
  }
}
