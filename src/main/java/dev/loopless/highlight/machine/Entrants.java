package dev.loopless.highlight.machine;

import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.automaton.WorkLimit;
import dev.loopless.highlight.regex.Regex;
import dev.loopless.highlight.regex.StateElimination;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Cuts from a rule's automaton the part that one pattern can read. */
record Entrants(ModeTable table, SymbolClasses alphabet, Reach reach, WorkLimit budget) {
  private record State(int state, boolean started, boolean stopped) {}

  /** The matches, other than the empty one, that a runner makes within reach. */
  Dfa<MatchOutcome> matches(int mode, Runner runner) {
    Dfa<Acceptance> dfa = table.rule(runner).dfa();
    return cut(
        runner,
        state ->
            dfa.label(state) == null ? null : table.accept(mode, new Runner(runner.index(), state)),
        state -> false);
  }

  /** The text with which a runner first comes to a state. */
  Optional<Regex> textUpTo(Runner runner, int goal) {
    return StateElimination.regex(
        cut(runner, state -> state == goal ? Regex.EMPTY : null, state -> state == goal), budget);
  }

  /** Whether a runner can come to a state without passing another one. */
  boolean canAvoid(Runner runner, int goal, int avoided) {
    return !cut(runner, state -> state == goal ? goal : null, state -> state == avoided)
        .labels()
        .isEmpty();
  }

  private <L> Dfa<L> cut(Runner runner, IntFunction<@Nullable L> labels, IntPredicate stops) {
    Dfa<Acceptance> dfa = table.rule(runner).dfa();
    return Dfa.explore(
        new State(runner.state(), false, false),
        new Dfa.Behaviour<State, L>() {
          @Override
          public @Nullable L label(State state) {
            return state.started() ? labels.apply(state.state()) : null;
          }

          @Override
          public BitSet symbols(State state) {
            BitSet symbols = state.stopped() ? new BitSet() : dfa.symbols(state.state());
            if (reach == Reach.LINE || !state.started()) {
              symbols.clear(SymbolClasses.END_OF_FILE);
            }
            return symbols;
          }

          @Override
          public State next(State state, int symbol) {
            int next = dfa.next(state.state(), symbol);
            boolean lineEnds = reach == Reach.LINE && symbol == alphabet.symbol('\n');
            return new State(next, true, lineEnds || stops.test(next));
          }
        },
        budget);
  }
}
