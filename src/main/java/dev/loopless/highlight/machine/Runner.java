package dev.loopless.highlight.machine;

import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.SymbolClasses;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of several automata that read the same text side by side: its index, and its state. */
record Runner(int index, int state) {
  /** The runners that survive a symbol, in the same order. */
  static List<Runner> advance(List<Runner> runners, int symbol, List<? extends Dfa<?>> automata) {
    List<Runner> moved = new ArrayList<>();
    for (Runner runner : runners) {
      int next = automata.get(runner.index).next(runner.state, symbol);
      if (next != Dfa.DEAD) {
        moved.add(new Runner(runner.index, next));
      }
    }
    return moved;
  }

  /** The symbols that any of some runners can read. */
  static BitSet symbols(List<Runner> runners, List<? extends Dfa<?>> automata) {
    BitSet symbols = new BitSet();
    runners.forEach(runner -> symbols.or(automata.get(runner.index).symbols(runner.state)));
    return symbols;
  }

  /** The same without the end of the file. */
  static BitSet characters(List<Runner> runners, List<? extends Dfa<?>> automata) {
    BitSet symbols = symbols(runners, automata);
    symbols.clear(SymbolClasses.END_OF_FILE);
    return symbols;
  }

  <L> @Nullable L label(List<Dfa<L>> automata) {
    return automata.get(index).label(state);
  }
}
