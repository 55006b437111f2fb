package dev.loopless.highlight.token;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.antlr.v4.runtime.Vocabulary;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.PredicateTransition;
import org.antlr.v4.runtime.atn.Transition;
import org.antlr.v4.tool.LexerGrammar;
import org.antlr.v4.tool.Rule;

/**
 * A scope map, applied to a lexer. What it switches off is cut out of the lexer's ATN, from which
 * both the exports and ANTLR's interpreter work.
 */
public final class Overrides {
  private final LexerGrammar lexer;
  private final Map<String, Integer> types = new HashMap<>();
  private final Map<Integer, Kind> byType = new HashMap<>();
  private final Map<String, Kind> byRule = new HashMap<>();
  private final Set<String> switchedOff = new LinkedHashSet<>();

  private Overrides(LexerGrammar lexer) {
    this.lexer = lexer;
    Vocabulary vocabulary = lexer.getVocabulary();
    for (int type = 1; type <= vocabulary.getMaxTokenType(); type++) {
      types.put(RuleAutomata.typeName(vocabulary, type), type);
      types.put(vocabulary.getDisplayName(type), type);
    }
  }

  /** Changes the lexer, which must be nobody else's. */
  public static Overrides apply(ScopeMap scopes, LexerGrammar lexer) {
    Overrides overrides = new Overrides(lexer);
    scopes.entries().forEach(overrides::assign);
    scopes.off().forEach(overrides::switchOff);
    scopes.falsePredicates().forEach(overrides::falsify);
    return overrides;
  }

  private void assign(ScopeMap.Entry entry) {
    Integer type = types.get(entry.token());
    if (type == null) {
      byRule.put(tokenRule(new ScopeMap.Name(entry.token(), entry.span())).name, entry.kind());
    } else {
      byType.put(type, entry.kind());
      // A rule that is one literal gets a type even if it has type(...) or more, and so never makes
      // it.
      ruleOf(type).ifPresent(rule -> byRule.put(rule.name, entry.kind()));
    }
  }

  private Optional<Rule> ruleOf(int type) {
    return lexer.rules.values().stream()
        .filter(rule -> lexer.atn.ruleToTokenType[rule.index] == type)
        .findFirst();
  }

  private void switchOff(ScopeMap.Name name) {
    int rule = tokenRule(name).index;
    lexer.atn.modeToStartState.forEach(mode -> cut(mode, way -> way.target.ruleIndex == rule));
    switchedOff.add(name.text());
  }

  private void falsify(ScopeMap.Name name) {
    int rule = rule(name).index;
    boolean found = false;
    for (ATNState state : lexer.atn.states) {
      found |=
          state != null
              && state.ruleIndex == rule
              && cut(state, PredicateTransition.class::isInstance);
    }
    if (!found) {
      throw new DiagnosticException(
          Diagnostic.error(name.span(), "rule " + name.text() + " has no predicate of its own")
              .withHelp("name the rule or fragment in which the predicate is written"));
    }
  }

  private static boolean cut(ATNState state, Predicate<Transition> unwanted) {
    int before = state.getNumberOfTransitions();
    for (int at = before - 1; at >= 0; at--) {
      if (unwanted.test(state.transition(at))) {
        state.removeTransition(at);
      }
    }
    return state.getNumberOfTransitions() < before;
  }

  private Rule tokenRule(ScopeMap.Name name) {
    Rule rule = rule(name);
    if (rule.isFragment()) {
      throw new DiagnosticException(
          Diagnostic.error(name.span(), name.text() + " is a fragment, which makes no token")
              .withHelp("name the rule that uses it"));
    }
    return rule;
  }

  /** A rule by its name or its literal. */
  private Rule rule(ScopeMap.Name name) {
    Rule named = lexer.getRule(name.text());
    if (named != null) {
      return named;
    }
    Integer type = types.get(name.text());
    if (type == null) {
      Set<String> known = new HashSet<>(types.keySet());
      known.addAll(lexer.rules.keySet());
      Diagnostic error = Diagnostic.error(name.span(), "the grammar has no token " + name.text());
      throw new DiagnosticException(
          Spelling.suggest(error, name.text(), known.stream().sorted().toList()));
    }
    return ruleOf(type)
        .orElseThrow(
            () ->
                new DiagnosticException(
                    Diagnostic.error(
                            name.span(), name.text() + " is a type with no rule of its own")
                        .withHelp("name the rules that have type(" + name.text() + ")")));
  }

  /** What is said of a rule comes before what is said of its type. */
  Optional<InferredKind> of(TokenRule rule) {
    int type = rule.commands().type();
    String typeName = RuleAutomata.typeName(lexer.getVocabulary(), type);
    String ofType = typeName.equals(rule.name()) ? "" : " of its type " + typeName;
    return Optional.ofNullable(byRule.get(rule.name()))
        .map(kind -> new InferredKind(kind, "the scope map says so"))
        .or(
            () ->
                Optional.ofNullable(rule.commands().more() ? null : byType.get(type))
                    .map(kind -> new InferredKind(kind, "the scope map says so" + ofType)));
  }

  public List<String> switchedOff() {
    return new ArrayList<>(switchedOff);
  }
}
