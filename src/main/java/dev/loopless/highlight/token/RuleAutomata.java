package dev.loopless.highlight.token;

import dev.loopless.g4.LoadedGrammar;
import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.CallGraph;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.Origin;
import dev.loopless.highlight.automaton.RuleAutomaton;
import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.automaton.WorkLimit;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.antlr.v4.runtime.Vocabulary;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.PredicateTransition;
import org.antlr.v4.runtime.atn.RuleStartState;
import org.antlr.v4.runtime.atn.Transition;
import org.antlr.v4.tool.Grammar;
import org.antlr.v4.tool.LexerGrammar;
import org.antlr.v4.tool.Rule;

/** The rules of a lexer as automata over one alphabet. */
public final class RuleAutomata {
  private static final Dfa<Acceptance> NOTHING =
      new Dfa<>(List.of(new Dfa.State<>(null, List.of())));

  private final LexerGrammar grammar;
  private final Vocabulary vocabulary;
  private final SymbolClasses alphabet;
  private final CallGraph calls;
  private final WorkLimit budget;
  private final List<String> modeNames;
  private final List<List<TokenRule>> modes = new ArrayList<>();
  private final Map<Integer, TokenRule> byIndex = new LinkedHashMap<>();
  private final boolean wantsCrLf;
  private final List<Diagnostic> codeWarnings = new ArrayList<>();
  private final List<Diagnostic> patternWarnings = new ArrayList<>();

  public RuleAutomata(LexerGrammar grammar, WorkLimit budget) {
    this.grammar = grammar;
    this.budget = budget;
    vocabulary = grammar.getVocabulary();
    modeNames = List.copyOf(grammar.modes.keySet());
    ATN atn = grammar.atn;
    alphabet = new SymbolClasses(atn, budget);
    calls = new CallGraph(atn, budget);
    RuleAutomaton automata = new RuleAutomaton(alphabet, calls, budget);
    for (int mode = 0; mode < modeNames.size(); mode++) {
      for (Transition choice : atn.modeToStartState.get(mode).getTransitions()) {
        byIndex.put(choice.target.ruleIndex, rule((RuleStartState) choice.target, mode, automata));
      }
      modes.add(new ArrayList<>());
    }
    CrLf crLf = new CrLf(alphabet, budget);
    wantsCrLf = crLf.isWantedBy(byIndex.values());
    if (wantsCrLf) {
      byIndex.replaceAll((index, rule) -> crLf.readingLineFeeds(rule));
    }
    byIndex.values().forEach(rule -> modes.get(rule.mode()).add(rule));
  }

  private TokenRule rule(RuleStartState start, int mode, RuleAutomaton automata) {
    Rule source = grammar.getRule(start.ruleIndex);
    LexerCommands commands = LexerCommands.of(grammar.atn, source.index, calls.body(source.index));
    String name =
        source.name.startsWith(Grammar.AUTO_GENERATED_TOKEN_NAME_PREFIX)
            ? vocabulary.getDisplayName(commands.type())
            : source.name;
    Origin origin = new Origin(name, LoadedGrammar.span(source));
    Optional<RuleAutomaton.Result> automaton = automata.of(start, origin);
    Dfa<Acceptance> dfa = automaton.map(RuleAutomaton.Result::dfa).orElse(NOTHING);
    TokenRule rule = new TokenRule(origin, mode, commands, dfa);
    if (commands.effect().pushes().stream()
        .anyMatch(target -> target < 0 || target >= modeNames.size())) {
      throw new DiagnosticException(
          LoadedGrammar.span(source), "rule " + name + " enters a mode that does not exist");
    }
    if (hasPredicate(source.index)) {
      codeWarnings.add(
          rule.warning("has a predicate, which is not run: it is taken as true")
              .withHelp(
                  "if the rule then takes too much, a scope map can say "
                      + name
                      + " = \"off\", or list it in false-predicates"));
    }
    if (commands.hasAction()) {
      codeWarnings.add(
          rule.warning("has an action, which is not run: only its pattern and commands count"));
    }
    if (automaton.isEmpty()) {
      patternWarnings.add(rule.leftOut());
    } else if (automaton.get().deepest().isPresent()) {
      patternWarnings.add(
          rule.warning(
              "recurses outside a loop, which is followed only to depth "
                  + automaton.get().deepest().getAsInt()));
    }
    return rule;
  }

  private boolean hasPredicate(int rule) {
    return calls.used(rule).stream()
        .anyMatch(
            used -> calls.body(used).stream().anyMatch(PredicateTransition.class::isInstance));
  }

  public SymbolClasses alphabet() {
    return alphabet;
  }

  /** Whether the grammar's lines end in CR LF. Its automata take a line feed for that. */
  public boolean wantsCrLf() {
    return wantsCrLf;
  }

  /** A rule by ANTLR's number for it. */
  public TokenRule rule(int index) {
    return Objects.requireNonNull(byIndex.get(index));
  }

  TextShape shape(TokenRule rule) {
    return new TextShape(rule.dfa(), alphabet);
  }

  /** A shortest text that a rule matches. */
  public String example(TokenRule rule) {
    return shape(rule).example();
  }

  /** The name of a token type, or its quoted literal if it has none. */
  String typeName(int type) {
    return typeName(vocabulary, type);
  }

  static String typeName(Vocabulary vocabulary, int type) {
    return Objects.requireNonNullElse(
        vocabulary.getSymbolicName(type), vocabulary.getDisplayName(type));
  }

  public List<String> modeNames() {
    return modeNames;
  }

  /** A mode's rules in the order written, in which the first wins a tie. */
  public List<TokenRule> rules(int mode) {
    return modes.get(mode);
  }

  public List<TokenRule> rules() {
    return modes.stream().flatMap(List::stream).toList();
  }

  /** The modes that may be current after a rule. After a pop, they are those that pushed. */
  public List<Integer> modesAfter(TokenRule rule) {
    List<Integer> stack = rule.commands().effect().applyTo(List.of(rule.mode()));
    if (!stack.isEmpty()) {
      return List.of(stack.get(stack.size() - 1));
    }
    List<TokenRule> rules = rules();
    budget.spend(rules.size());
    List<TokenRule> entries =
        rules.stream().filter(r -> r.commands().effect().pushes().contains(rule.mode())).toList();
    boolean alwaysPushed =
        rule.commands().effect().pops() == 1
            && entries.stream()
                .allMatch(r -> r.commands().effect().equals(Effect.push(rule.mode())));
    return (alwaysPushed ? entries : rules)
        .stream()
            .filter(r -> r.commands().effect().pushes().size() > r.commands().effect().pops())
            .map(TokenRule::mode)
            .distinct()
            .toList();
  }

  /** Names the rules whose code might make the real lexer behave differently. */
  public List<Diagnostic> codeWarnings() {
    return codeWarnings;
  }

  /** Names the rules whose automata are not exact. */
  public List<Diagnostic> patternWarnings() {
    return patternWarnings;
  }
}
