package dev.loopless.uir.simplify;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.LaneWise;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type;
import dev.loopless.uir.check.Bounds;
import dev.loopless.uir.check.Intervals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a slice, operands first. Each statement is rebuilt on its operands' replacements,
 * and the first rule that applies replaces it; what a rule builds is simplified in the same way.
 * That ends because rules are tried once on each term, and nest only so deep.
 */
final class Rewriter {
  private static final int DEEPEST_NESTING = 24;

  /** Arithmetic on wider vectors is left alone, since a constant of theirs is a stack that long. */
  private static final int WIDEST_VECTOR = 64;

  private final RuleIndex rules;
  private final RuleIndex searches;
  private final Map<String, Integer> fired;
  private final Graph graph = new Graph();
  private final Intervals provable = new Intervals(graph);
  private final List<UirTerm> terms = new ArrayList<>();
  private final Map<Object, UirTerm> byNormalForm = new HashMap<>();
  private final CaseTables tables = new CaseTables();
  private int nesting;
  private boolean searching;

  /**
   * Prepares a pass that counts in {@code fired} how often each rule applies.
   *
   * @param rules each replaces a statement by at most one, so it is always worth applying
   * @param searches each may build several, so its result is taken only if that is cheaper
   */
  Rewriter(List<Rule> rules, List<Rule> searches, Map<String, Integer> fired) {
    this.rules = new RuleIndex(rules, new HashMap<>());
    this.searches = new RuleIndex(searches, new HashMap<>());
    this.fired = fired;
  }

  /** The slice must need no call. */
  Slice rewrite(Slice slice) {
    List<Node> needed = slice.needed();
    int[] uses = new int[slice.graph().nodes().size()];
    for (Node node : needed) {
      node.operands().forEach(operand -> uses[operand.id()]++);
    }
    Node[] images = new Node[uses.length];
    for (Node node : needed) {
      List<UirTerm> operands = new ArrayList<>();
      node.operands().forEach(operand -> operands.add(terms.get(images[operand.id()].id())));
      if (node.op() == Plain.SHRINK) {
        operands.set(1, provablyInside(operands.get(1), node));
      }
      UirTerm image = make(node.op(), operands, node.type());
      image.uses += uses[node.id()];
      images[node.id()] = image.node();
    }
    return slice.movedTo(graph, images).compact();
  }

  /**
   * Keeps an offset acceptable to the bounds check. Rules know sharper ranges than it does, so they
   * may drop a {@code mod 4} that was its only proof; then a clamp is put back.
   */
  private UirTerm provablyInside(UirTerm offset, Node view) {
    Interval allowed = Bounds.allowedOffsets(view);
    if (allowed.contains(provable.of(offset.node()))) {
      return offset;
    }
    Type type = offset.node().type();
    UirTerm positive = term(new Op.Apply(ScalarOp.MAX), List.of(offset, offset.constant(0)), type);
    return term(
        new Op.Apply(ScalarOp.MOD), List.of(positive, offset.constant(allowed.max() + 1)), type);
  }

  UirTerm constant(DType dtype, long value) {
    return term(new Op.Const(value), List.of(), Type.value(dtype, 0));
  }

  /** The simplest term that the rules find for a statement. */
  UirTerm make(Op op, List<UirTerm> operands, Type type) {
    UirTerm term = term(op, operands, type);
    if (term.simplest == null) {
      term.simplest = term;
      if (!operands.isEmpty()
          && nesting < DEEPEST_NESTING
          && !(LaneWise.includes(op) && type.size() > WIDEST_VECTOR)) {
        nesting++;
        UirTerm better = firstRule(term);
        better = better != null || searching || term.lanes() > 0 ? better : firstSearch(term);
        nesting--;
        term.simplest = better == null ? term : better;
      }
    }
    return term.simplest;
  }

  /** The first term of this pass with a normal form, if that is not the given one. */
  @Nullable UirTerm earlierWith(Object normalForm, UirTerm term) {
    UirTerm earlier = byNormalForm.putIfAbsent(normalForm, term);
    return earlier == null || earlier.equals(term) ? null : earlier.simplest;
  }

  CaseTables tables() {
    return tables;
  }

  private @Nullable UirTerm firstRule(UirTerm term) {
    for (Rule rule : rules.triggeredBy(term.node().op())) {
      if (rule.precondition().test(term)) {
        UirTerm result = rule.rewrite().of(term);
        if (result != null) {
          return count(rule, result);
        }
      }
    }
    return null;
  }

  /** Searches do not nest, or the cost of each would multiply that of the next. */
  private @Nullable UirTerm firstSearch(UirTerm term) {
    for (Rule search : searches.triggeredBy(term.node().op())) {
      searching = true;
      UirTerm result = search.precondition().test(term) ? search.rewrite().of(term) : null;
      searching = false;
      // A term that the source already uses costs nothing more.
      if (result != null
          && !result.equals(term)
          && (result.uses > 0 || result.isCheaperThan(term))) {
        return count(search, result);
      }
    }
    return null;
  }

  private UirTerm count(Rule rule, UirTerm result) {
    if (!searching) {
      fired.merge(rule.name(), 1, Integer::sum);
    }
    return result;
  }

  private UirTerm term(Op op, List<UirTerm> operands, Type type) {
    Node[] nodes = new Node[operands.size()];
    Arrays.setAll(nodes, at -> operands.get(at).node());
    Node node = graph.node(op, List.of(nodes), type);
    if (node.id() == terms.size()) {
      terms.add(new UirTerm(node, List.copyOf(operands), this));
    }
    return terms.get(node.id());
  }

  /** The rules that each mnemonic triggers, found when it is first met. */
  private record RuleIndex(List<Rule> all, Map<String, List<Rule>> byMnemonic) {
    List<Rule> triggeredBy(Op op) {
      return byMnemonic.computeIfAbsent(
          op.mnemonic(), unseen -> all.stream().filter(rule -> rule.trigger().test(op)).toList());
    }
  }
}
