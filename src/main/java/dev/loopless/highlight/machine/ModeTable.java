package dev.loopless.highlight.machine;

import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.regex.Regex;
import dev.loopless.highlight.token.Effect;
import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.Kinds;
import dev.loopless.highlight.token.Part;
import dev.loopless.highlight.token.RuleAutomata;
import dev.loopless.highlight.token.TokenRule;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Numbers the modes, and says what a match in each leads to. A mode is a list of rules, each in
 * some state. After the lexer's own modes come <em>continuations</em>, which finish a token that
 * was interrupted by a line end or a nested part, and are then popped.
 */
final class ModeTable {
  private final RuleAutomata lexicon;
  private final Set<Diagnostic> warnings;
  private final List<Part> parts = new ArrayList<>();
  private final List<Dfa<Acceptance>> automata;
  private final List<List<Runner>> modes = new ArrayList<>();
  private final Map<List<Runner>, Integer> continuations = new HashMap<>();

  ModeTable(RuleAutomata lexicon, Kinds kinds, Set<Diagnostic> warnings) {
    this.lexicon = lexicon;
    this.warnings = warnings;
    lexicon.modeNames().forEach(name -> modes.add(new ArrayList<>()));
    for (TokenRule rule : lexicon.rules()) {
      for (Part part : kinds.parts(rule)) {
        modes.get(rule.mode()).add(new Runner(parts.size(), 0));
        parts.add(part);
        if (kinds.isUndecided(rule)) {
          warnings.add(
              rule.warning(
                  "starts tokens of several kinds, and is always shown as " + part.kind().label()));
        }
      }
    }
    automata = parts.stream().map(part -> part.rule().dfa()).toList();
  }

  int size() {
    return modes.size();
  }

  boolean isContinuation(int mode) {
    return mode >= lexicon.modeNames().size();
  }

  /** A name that is unique, since ANTLR's own have no hyphen. */
  String name(int mode) {
    return isContinuation(mode) ? "continuation-" + mode : lexicon.modeNames().get(mode);
  }

  List<Runner> runners(int mode) {
    return modes.get(mode);
  }

  List<Dfa<Acceptance>> automata() {
    return automata;
  }

  TokenRule rule(Runner runner) {
    return parts.get(runner.index()).rule();
  }

  Kind kind(Runner runner) {
    return parts.get(runner.index()).kind();
  }

  /** The outcome for a runner that accepts. */
  MatchOutcome accept(int mode, Runner runner) {
    Acceptance ending = runner.label(automata);
    Effect effect = Effect.NONE;
    if (ending == Acceptance.TOKEN) {
      effect = rule(runner).commands().effect();
    } else if (ending == Acceptance.OPENING) {
      effect =
          resume(follow(runner, SymbolClasses.AFTER))
              .then(resume(follow(runner, SymbolClasses.INSIDE)));
    }
    boolean decisive =
        ending == Acceptance.OPENING && Runner.symbols(List.of(runner), automata).isEmpty();
    return new MatchOutcome(rule(runner), kind(runner), leaving(mode, effect), decisive);
  }

  /** The outcome that goes on with some runners. An unfinished, valid token lends its colour. */
  MatchOutcome carry(int mode, List<Runner> field) {
    Runner leader =
        field.stream()
            .min(
                Comparator.comparing((Runner runner) -> kind(runner) == Kind.INVALID)
                    .thenComparing(runner -> runner.label(automata) != null))
            .orElseThrow();
    return new MatchOutcome(rule(leader), kind(leader), leaving(mode, resume(field)), false);
  }

  /** What happens when no pattern of a mode reads anything, unless that is an error. */
  Optional<ColourPattern> fallback(int mode) {
    Optional<ColourPattern> empty =
        emptyMatch(mode).map(runner -> accept(mode, runner).after(Regex.EMPTY));
    if (isContinuation(mode)) {
      return empty.or(
          () -> Optional.of(new ColourPattern(Regex.EMPTY, Kind.PLAIN, Effect.POP, null)));
    }
    if (empty.isPresent() && mightNeverRead(mode, empty.get().effect())) {
      warnings.add(
          rule(emptyMatch(mode).orElseThrow())
              .warning("can match no text at all, which is left out"));
      return Optional.empty();
    }
    return empty;
  }

  private Optional<Runner> emptyMatch(int mode) {
    return modes.get(mode).stream().filter(runner -> runner.label(automata) != null).findFirst();
  }

  /** Empty matches must come to an end: by popping, or in modes that have none. */
  private boolean mightNeverRead(int mode, Effect effect) {
    return effect.pushes().isEmpty()
        ? effect.pops() == 0 || mode == 0
        : effect.pushes().stream().anyMatch(target -> emptyMatch(target).isPresent());
  }

  List<Runner> follow(Runner runner, int symbol) {
    return Runner.advance(List.of(runner), symbol, automata);
  }

  private Effect leaving(int mode, Effect effect) {
    return (isContinuation(mode) ? Effect.POP.then(effect) : effect).within(mode);
  }

  private Effect resume(List<Runner> field) {
    if (field.isEmpty()) {
      return Effect.NONE;
    }
    return Effect.push(
        continuations.computeIfAbsent(
            field,
            runners -> {
              modes.add(runners);
              return modes.size() - 1;
            }));
  }
}
