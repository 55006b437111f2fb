package dev.loopless.highlight.machine;

import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.WorkLimit;
import dev.loopless.highlight.token.Effect;
import dev.loopless.highlight.token.RuleAutomata;
import dev.loopless.highlight.token.TokenRule;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Decides whether a token that could go on after a line end may as well stop there. */
record Restarts(RuleAutomata lexicon, ModeTable table, WorkLimit budget) {
  /** Whether starting a new token on the next line colours it as going on with a field would. */
  boolean isHarmless(List<Runner> field) {
    List<Runner> going = field.stream().filter(this::canGoOn).toList();
    return going.isEmpty()
        || winner(field)
            .filter(winner -> startsAnew(winner, going) || leavesOnlyBlanks(winner, going))
            .isPresent();
  }

  /** As in {@code ~[<]+}: whatever would lengthen the match starts the same rules, and no rival. */
  private boolean startsAnew(Runner winner, List<Runner> going) {
    int mode = table.rule(winner).mode();
    return table.rule(winner).commands().effect().equals(Effect.NONE)
        && Runner.characters(going, table.automata()).stream()
            .allMatch(
                symbol -> {
                  List<Runner> longer = contenders(Runner.advance(going, symbol, table.automata()));
                  return longer.stream().anyMatch(this::isToken)
                      && longer.equals(contenders(start(mode, symbol)));
                });
  }

  /** A field without those who have finished and lost the tie. */
  private List<Runner> contenders(List<Runner> field) {
    Optional<Runner> winner = winner(field);
    return field.stream()
        .filter(runner -> canGoOn(runner) || winner.equals(Optional.of(runner)))
        .toList();
  }

  private Optional<Runner> winner(List<Runner> field) {
    return field.stream().filter(this::isToken).findFirst();
  }

  /** As in {@code [\r\n]+ -> popMode}: only blanks are left, and the next mode passes over them. */
  private boolean leavesOnlyBlanks(Runner winner, List<Runner> going) {
    TokenRule rule = table.rule(winner);
    BitSet blanks = new BitSet();
    for (Runner runner : going) {
      blanks.or(ahead(runner));
      if (!table.rule(runner).commands().effect().equals(rule.commands().effect())) {
        return false;
      }
    }
    BitSet lineEnds = lexicon.alphabet().symbols("\r\n");
    return !blanks.intersects(lexicon.alphabet().visible())
        && lexicon.modesAfter(rule).stream()
            .allMatch(
                mode ->
                    blanks.stream()
                        .allMatch(
                            blank -> {
                              List<Runner> anew = start(mode, blank);
                              boolean sameColour =
                                  winner(anew)
                                      .filter(r -> table.kind(r) == table.kind(winner))
                                      .isPresent();
                              return (sameColour || lineEnds.get(blank))
                                  && anew.stream().allMatch(this::isIdle);
                            }));
  }

  private boolean isIdle(Runner runner) {
    TokenRule rule = table.rule(runner);
    return rule.commands().effect().within(rule.mode()).equals(Effect.NONE)
        && !ahead(runner).intersects(lexicon.alphabet().visible());
  }

  /** Every symbol that a runner might yet read. */
  private BitSet ahead(Runner runner) {
    Dfa<Acceptance> dfa = table.rule(runner).dfa();
    budget.spend(dfa.size());
    BitSet symbols = dfa.symbols(runner.state());
    dfa.reachable(runner.state()).stream().forEach(state -> symbols.or(dfa.symbols(state)));
    symbols.and(lexicon.alphabet().characters());
    return symbols;
  }

  private List<Runner> start(int mode, int symbol) {
    budget.spend(1 + table.runners(mode).size() / 16);
    return Runner.advance(table.runners(mode), symbol, table.automata());
  }

  private boolean canGoOn(Runner runner) {
    return !Runner.characters(List.of(runner), table.automata()).isEmpty();
  }

  private boolean isToken(Runner runner) {
    return runner.label(table.automata()) == Acceptance.TOKEN;
  }
}
