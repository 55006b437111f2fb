package dev.loopless.highlight.machine;

import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.automaton.WorkLimit;
import dev.loopless.highlight.regex.Regex;
import dev.loopless.highlight.regex.Regexes;
import dev.loopless.highlight.token.Effect;
import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.Kinds;
import dev.loopless.highlight.token.RuleAutomata;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Translates a lexer into modes of ordered patterns. The first modes are the lexer's own. */
public final class Translator {
  /** Engines are fastest with neither a pattern for each keyword nor one for all. */
  private static final int MERGED_SIZE = 1_000;

  private final SymbolClasses alphabet;
  private final Reach reach;
  private final WorkLimit budget;
  private final Set<Diagnostic> warnings;
  private final ModeTable table;
  private final Entrants entrants;
  private final LineBreaks lineBreaks;

  /** Whatever cannot be translated exactly is named in {@code warnings}. */
  public Translator(
      RuleAutomata lexicon, Kinds kinds, Reach reach, WorkLimit budget, Set<Diagnostic> warnings) {
    this.alphabet = lexicon.alphabet();
    this.reach = reach;
    this.budget = budget;
    this.warnings = warnings;
    table = new ModeTable(lexicon, kinds, warnings);
    entrants = new Entrants(table, alphabet, reach, budget);
    lineBreaks = new LineBreaks(lexicon, table, budget, warnings);
  }

  public List<Mode> modes() {
    List<Mode> modes = new ArrayList<>();
    while (modes.size() < table.size()) {
      int mode = modes.size();
      modes.add(new Mode(table.name(mode), merged(patterns(mode))));
    }
    return modes;
  }

  private List<ColourPattern> patterns(int mode) {
    List<Runner> runners = table.runners(mode);
    // Nothing is longer than the rest of the line, so the crossing goes first and takes every tie.
    List<Dfa<MatchOutcome>> field = new ArrayList<>();
    if (reach == Reach.LINE) {
      lineBreaks.crossing(mode).ifPresent(field::add);
    }
    int first = field.size();
    runners.forEach(runner -> field.add(entrants.matches(mode, runner)));
    Contest contest = new Contest(field, alphabet, budget);
    List<ColourPattern> patterns = new ArrayList<>();
    for (int place = 0; place < field.size(); place++) {
      int index = contest.order().get(place);
      for (MatchOutcome outcome : field.get(index).labels()) {
        Optional<Runner> runner =
            index < first ? Optional.empty() : Optional.of(runners.get(index - first));
        int at = place;
        budget
            .attempt(
                outcome.rule().origin(),
                () ->
                    contest.pattern(at, outcome).stream()
                        .flatMap(regex -> steps(mode, runner, outcome.after(regex)).stream())
                        .toList())
            .ifPresentOrElse(patterns::addAll, () -> warnings.add(outcome.rule().leftOut()));
      }
    }
    table.fallback(mode).or(() -> failure(contest)).ifPresent(patterns::add);
    if (table.isContinuation(mode)) {
      lineBreaks.checkColour(mode, patterns);
    }
    return patterns;
  }

  /** Where the exact extent of an error is too complex, each character is one. */
  private Optional<ColourPattern> failure(Contest contest) {
    return budget
        .attempt(() -> contest.failure(reach))
        .orElse(Optional.of(Regexes.symbols(alphabet.characters())))
        .map(regex -> new ColourPattern(regex, Kind.INVALID, Effect.NONE, null));
  }

  /**
   * Opening a token's first nested part pushes two modes, for the rest of the token and for the
   * part, but an editor's pattern opens one region. So a first step reads only as far as the state
   * in which the rest starts, and leaves the opening to that mode.
   */
  private List<ColourPattern> steps(int mode, Optional<Runner> start, ColourPattern whole) {
    if (reach == Reach.FILE || start.isEmpty() || whole.effect().pushes().size() < 2) {
      return List.of(whole);
    }
    Runner runner = start.get();
    Dfa<Acceptance> dfa = table.rule(runner).dfa();
    List<Integer> openings =
        IntStream.range(0, dfa.size())
            .filter(state -> dfa.label(state) == Acceptance.OPENING)
            .filter(
                state ->
                    table
                        .accept(mode, new Runner(runner.index(), state))
                        .effect()
                        .equals(whole.effect()))
            .boxed()
            .toList();
    if (openings.isEmpty()) {
      return List.of(whole);
    }
    int rest = dfa.next(openings.get(0), SymbolClasses.AFTER);
    MatchOutcome resume = table.carry(mode, List.of(new Runner(runner.index(), rest)));
    List<ColourPattern> steps = new ArrayList<>();
    entrants
        .textUpTo(runner, rest)
        .ifPresent(
            head ->
                steps.add(
                    resume.after(Regexes.sequence(Regexes.ahead(whole.regex(), true), head))));
    if (openings.stream().anyMatch(opening -> entrants.canAvoid(runner, opening, rest))) {
      steps.add(whole);
    }
    return steps;
  }

  /** Joins neighbours that differ only in what they match. */
  private static List<ColourPattern> merged(List<ColourPattern> patterns) {
    List<ColourPattern> merged = new ArrayList<>();
    for (int next = 0; next < patterns.size(); ) {
      ColourPattern first = patterns.get(next);
      List<Regex> options = new ArrayList<>();
      for (int size = 0; next < patterns.size(); next++) {
        ColourPattern other = patterns.get(next);
        size += other.regex().size();
        boolean alike = other.kind() == first.kind() && other.effect().equals(first.effect());
        if (!options.isEmpty() && (!alike || other.isFallback() || size > MERGED_SIZE)) {
          break;
        }
        options.add(other.regex());
      }
      merged.add(first.with(Regexes.firstOf(options)));
    }
    return merged;
  }
}
