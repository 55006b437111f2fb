package dev.loopless.highlight.machine;

import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.automaton.WorkLimit;
import dev.loopless.highlight.token.Effect;
import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.RuleAutomata;
import dev.loopless.highlight.token.TokenRule;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Carries tokens over line ends, for engines that see one line at a time. The rules still alive
 * after a line end, each in its state, make the mode in which the next line starts. Such an engine
 * cannot take a line back, so it bets that the token will be finished.
 */
final class LineBreaks {
  private static final int MOST_RARE_BREAKS = 50;

  private final ModeTable table;
  private final Restarts restarts;
  private final WorkLimit budget;
  private final Set<Diagnostic> warnings;
  private final int newline;
  private final BitSet visible;
  private final Map<Runner, Boolean> bets = new HashMap<>();

  private record State(List<Runner> field, boolean atLineEnd) {}

  LineBreaks(RuleAutomata lexicon, ModeTable table, WorkLimit budget, Set<Diagnostic> warnings) {
    this.table = table;
    this.budget = budget;
    this.warnings = warnings;
    restarts = new Restarts(lexicon, table, budget);
    newline = lexicon.alphabet().symbol('\n');
    visible = lexicon.alphabet().visible();
  }

  /** Accepts the rest of a line, with its end, if a token of a mode goes on beyond it. */
  Optional<Dfa<MatchOutcome>> crossing(int mode) {
    List<Runner> multiLine = table.runners(mode).stream().filter(this::readsNewline).toList();
    if (!table.isContinuation(mode)) {
      giveUpRareBreaks(multiLine);
    }
    Optional<Dfa<MatchOutcome>> crossing =
        budget.attempt(() -> Dfa.explore(new State(multiLine, false), new Crossing(mode), budget));
    if (crossing.isEmpty()) {
      multiLine.forEach(runner -> warn(runner, "is too complex to follow from line to line"));
    }
    for (Runner runner : table.runners(mode)) {
      if (!table.isContinuation(mode)
          && !multiLine.contains(runner)
          && needsEndOfFile(dfa(runner))) {
        warn(runner, "is left out: this format cannot see the end of the file");
      }
    }
    return crossing;
  }

  /**
   * Each place where a line can break takes a mode, and in CSS one can break after any escaped
   * letter of any keyword. Where there are so many, only places that take line after line are kept.
   */
  private void giveUpRareBreaks(List<Runner> multiLine) {
    List<Runner> rare = new ArrayList<>();
    for (Runner runner : multiLine) {
      Dfa<Acceptance> dfa = dfa(runner);
      IntStream.range(0, dfa.size())
          .map(state -> dfa.next(state, newline))
          .distinct()
          .filter(state -> state != Dfa.DEAD && !dfa.edges(state).isEmpty())
          .filter(state -> dfa.next(state, newline) == Dfa.DEAD)
          .forEach(state -> rare.add(new Runner(runner.index(), state)));
    }
    if (rare.size() > MOST_RARE_BREAKS) {
      for (Runner place : rare) {
        bets.put(place, false);
        warn(place, "is not followed over a line end in mid-token: there are too many such places");
      }
    }
  }

  /** Names the rules that can finish a token whose earlier lines got another rule's colour. */
  void checkColour(int continuation, List<ColourPattern> patterns) {
    MatchOutcome bet = table.carry(continuation, table.runners(continuation));
    for (ColourPattern pattern : patterns) {
      if (pattern.rule() != null
          && pattern.kind() != bet.kind()
          && pattern.kind() != Kind.INVALID) {
        warnings.add(
            pattern
                .rule()
                .warning(
                    "can look like "
                        + bet.rule().name()
                        + " up to a line end, and that line is then coloured so"));
      }
    }
  }

  private boolean readsNewline(Runner runner) {
    Dfa<Acceptance> dfa = dfa(runner);
    return IntStream.range(0, dfa.size()).anyMatch(state -> dfa.next(state, newline) != Dfa.DEAD);
  }

  private static boolean needsEndOfFile(Dfa<Acceptance> dfa) {
    return !dfa.edges(0).isEmpty()
        && dfa.states().stream()
            .flatMap(state -> state.edges().stream())
            .filter(edge -> dfa.label(edge.target()) != null)
            .allMatch(edge -> edge.symbols().length() == SymbolClasses.END_OF_FILE + 1);
  }

  /**
   * The body of a string or a comment is worth a bet, and so is the gap in {@code 'ORDER' WS 'BY'}.
   * The gap in {@code NAME WS ':'} is not: every name at the end of a line would be taken for it.
   */
  private boolean isWorthABet(Runner runner) {
    Dfa<Acceptance> dfa = dfa(runner);
    int state = runner.state();
    if (dfa.label(state) != null
        || dfa.next(state, newline) != state
        || repeatsVisibleText(dfa, state)) {
      return true;
    }
    List<Dfa.Edge> before = dfa.shortestPath(target -> target == state).orElse(List.of());
    if (before.stream().anyMatch(edge -> repeatsVisibleText(dfa, edge.target()))) {
      warn(
          runner,
          "is not followed over a line end: this format cannot look ahead to the next line");
      return false;
    }
    if (before.stream().anyMatch(edge -> edge.symbols().intersects(visible))) {
      warn(
          runner,
          "is taken to go on after a line end: this format cannot look ahead to the next line");
    }
    return true;
  }

  /**
   * A mode may have several ways out, as {@code .*? '</script>'} and {@code .*? '</>'}. Once one
   * has been read, a bet that the other will still come would swallow the rest of the file.
   */
  private void dropRivalEndings(List<Runner> field) {
    for (Runner ended : List.copyOf(field)) {
      TokenRule rule = table.rule(ended);
      Effect effect = rule.commands().effect();
      if (effect.pops() > 0
          && dfa(ended).edges(ended.state()).isEmpty()
          && dfa(ended).label(ended.state()) == Acceptance.TOKEN
          && repeatsVisibleText(dfa(ended), 0)) {
        for (Runner rival : List.copyOf(field)) {
          if (!dfa(rival).edges(rival.state()).isEmpty()
              && table.rule(rival).commands().effect().equals(effect)) {
            field.remove(rival);
            warn(rival, "is not followed over a line end once " + rule.name() + " has matched");
          }
        }
      }
    }
  }

  private boolean repeatsVisibleText(Dfa<Acceptance> dfa, int state) {
    budget.spend(dfa.size());
    return dfa.edges(state).stream()
        .anyMatch(
            edge -> edge.symbols().intersects(visible) && dfa.reachable(edge.target()).get(state));
  }

  private Dfa<Acceptance> dfa(Runner runner) {
    return table.rule(runner).dfa();
  }

  private void warn(Runner runner, String predicate) {
    warnings.add(table.rule(runner).warning(predicate));
  }

  private final class Crossing implements Dfa.Behaviour<State, MatchOutcome> {
    private final int mode;

    Crossing(int mode) {
      this.mode = mode;
    }

    @Override
    public @Nullable MatchOutcome label(State state) {
      return state.atLineEnd() && !restarts.isHarmless(state.field())
          ? table.carry(mode, state.field())
          : null;
    }

    @Override
    public BitSet symbols(State state) {
      return state.atLineEnd() ? new BitSet() : Runner.characters(state.field(), table.automata());
    }

    @Override
    public State next(State state, int symbol) {
      budget.spend(state.field().size() / 4);
      List<Runner> field = Runner.advance(state.field(), symbol, table.automata());
      dropRivalEndings(field);
      if (symbol == newline) {
        field.removeIf(runner -> !bets.computeIfAbsent(runner, LineBreaks.this::isWorthABet));
      }
      return new State(field, symbol == newline);
    }
  }
}
