package dev.loopless.classroom.interpret;

import dev.loopless.g4.LoadedGrammar;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.tool.Grammar;
import org.antlr.v4.tool.ast.GrammarAST;

/**
 * A look at a grammar's syntax tree before ANTLR analyses it. That analysis follows every chain of
 * rules that can begin one another, which a few lines can make exponential, and it cannot be
 * interrupted. So the same chains are walked here first, on a budget.
 */
final class Inspection {
  private static final long STEPS = 1_000_000;

  private final List<Diagnostic> warnings = new ArrayList<>();
  private final Budget budget = new Budget(STEPS);
  private final Map<String, GrammarAST> bodies = new HashMap<>();
  private final Set<String> entered = new HashSet<>();

  List<Diagnostic> warnings() {
    return warnings;
  }

  void inspect(Grammar grammar) {
    grammar.ast.getNodesWithType(ANTLRParser.SEMPRED).stream()
        .limit(1)
        .map(LoadedGrammar::span)
        .forEach(
            span ->
                warnings.add(
                    Diagnostic.warning(span, "predicates are not evaluated: each counts as true")));
    bodies.clear();
    List<GrammarAST> rules = grammar.ast.getNodesWithType(ANTLRParser.RULE);
    for (GrammarAST rule : rules) {
      bodies.put(
          rule.getChild(0).getText(), (GrammarAST) rule.getFirstChildWithType(ANTLRParser.BLOCK));
    }
    for (GrammarAST rule : rules) {
      try {
        rule.getNodesWithType(ANTLRParser.ALT).forEach(this::walkFromEveryPlace);
      } catch (Budget.Exhausted e) {
        throw new DiagnosticException(
            Diagnostic.error(
                    LoadedGrammar.nameSpan(rule),
                    "there are too many ways to begin this rule for ANTLR to analyse it")
                .withHelp("merge alternatives that start alike: 'b X | b Y' is 'b (X | Y)'"));
      }
    }
  }

  private void walkFromEveryPlace(GrammarAST alternative) {
    children(alternative).forEach(this::canBeEmpty);
  }

  /** Visits all that can come first in an element. */
  private boolean canBeEmpty(GrammarAST element) {
    budget.spend(1);
    return switch (element.getType()) {
      case ANTLRParser.ALT -> children(element).allMatch(this::canBeEmpty);
      case ANTLRParser.BLOCK ->
          children(element)
              .filter(child -> child.getType() != ANTLRParser.OPTIONS)
              .map(this::canBeEmpty)
              .reduce(false, Boolean::logicalOr);
      case ANTLRParser.OPTIONAL, ANTLRParser.CLOSURE -> {
        canBeEmpty((GrammarAST) element.getChild(0));
        yield true;
      }
      case ANTLRParser.POSITIVE_CLOSURE, ANTLRParser.LEXER_ALT_ACTION ->
          canBeEmpty((GrammarAST) element.getChild(0));
      case ANTLRParser.ASSIGN, ANTLRParser.PLUS_ASSIGN ->
          canBeEmpty((GrammarAST) element.getChild(1));
      case ANTLRParser.RULE_REF, ANTLRParser.TOKEN_REF -> enter(element.getText());
      case ANTLRParser.EPSILON,
          ANTLRParser.ACTION,
          ANTLRParser.SEMPRED,
          ANTLRParser.ELEMENT_OPTIONS ->
          true;
      default -> false;
    };
  }

  private boolean enter(String rule) {
    GrammarAST body = bodies.get(rule);
    if (body == null || !entered.add(rule)) {
      return false;
    }
    boolean empty = canBeEmpty(body);
    entered.remove(rule);
    return empty;
  }

  private static Stream<GrammarAST> children(GrammarAST node) {
    return IntStream.range(0, node.getChildCount())
        .mapToObj(index -> (GrammarAST) node.getChild(index));
  }
}
