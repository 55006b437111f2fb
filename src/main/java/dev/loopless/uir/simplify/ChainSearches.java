package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.XOR;
import static dev.loopless.uir.simplify.Rule.rule;

import dev.loopless.scalar.ScalarOp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/** The searches for chains of one operation whose order and grouping make no difference. */
final class ChainSearches {
  private static final int MOST_OPERATIONS = 32;

  static final List<Rule> RULES =
      List.of(
          rule("same-chain", "(x xor y) xor z → an earlier x xor (y xor z)", XOR, MAX, MIN, AND, OR)
              .then(t -> t.rewriter().earlierWith(new Chain(t.op(), leaves(t)), t)),
          rule(
                  "shorten-chain",
                  "(x xor y) xor x → y, and max(max(x, y), x) → max(x, y)",
                  XOR,
                  MAX,
                  MIN,
                  AND,
                  OR)
              .then(t -> leaves(t).stream().reduce(t::with).orElseGet(() -> t.constant(0))));

  private record Chain(ScalarOp op, List<UirTerm> leaves) {}

  private ChainSearches() {}

  /** The operands that matter, sorted with constants last, where they merge as they are joined. */
  private static List<UirTerm> leaves(UirTerm chain) {
    List<UirTerm> leaves = new ArrayList<>();
    Deque<UirTerm> pending = new ArrayDeque<>(List.of(chain));
    for (int operations = 0; !pending.isEmpty(); ) {
      UirTerm next = pending.remove();
      if (next.is(chain.op()) && operations++ < MOST_OPERATIONS) {
        pending.addAll(next.operands());
      } else if (chain.is(MAX)) {
        if (leaves.stream().noneMatch(leaf -> OrderRules.dominates(leaf, next))) {
          leaves.removeIf(leaf -> OrderRules.dominates(next, leaf));
          leaves.add(next);
        }
      } else if (!leaves.remove(next) || !chain.is(XOR)) {
        leaves.add(next);
      }
    }
    leaves.sort(Comparator.comparing(UirTerm::isConstant).thenComparing(Comparator.naturalOrder()));
    return leaves;
  }
}
