package dev.loopless.highlight.machine;

import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.automaton.WorkLimit;
import dev.loopless.highlight.regex.Regex;
import dev.loopless.highlight.regex.Regexes;
import dev.loopless.highlight.regex.StateElimination;
import dev.loopless.highlight.regex.WordList;
import dev.loopless.highlight.token.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The longest match among a mode's automata, as patterns for an engine that takes the first match.
 *
 * <p>An automaton's pattern matches exactly where it would win against those whose patterns come
 * later. It runs beside these rivals, accepts where none takes the tie, and then looks ahead to see
 * that nobody accepts a longer text. So the true winner's pattern matches, no earlier pattern does,
 * and this holds in any order. Keyword boundaries are just such a look ahead: {@code if(?![a-z])}.
 */
final class Contest {
  private final List<Dfa<MatchOutcome>> entrants;
  private final SymbolClasses alphabet;
  private final WorkLimit budget;
  private final List<Integer> order;
  private final Map<List<Runner>, Regex> guards = new HashMap<>();

  /** The entrants accept no empty text, and the first one wins a tie. */
  Contest(List<Dfa<MatchOutcome>> entrants, SymbolClasses alphabet, WorkLimit budget) {
    this.entrants = entrants;
    this.alphabet = alphabet;
    this.budget = budget;
    int[] shortest = entrants.stream().mapToInt(dfa -> dfa.shortestMatch().size()).toArray();
    order =
        IntStream.range(0, entrants.size())
            .boxed()
            .sorted(
                Comparator.<Integer>comparingInt(i -> -shortest[i])
                    .thenComparing(
                        i -> shortest[i] > 1 ? entrants.get(i).labels().get(0).kind() : Kind.PLAIN))
            .toList();
  }

  /**
   * The order of the patterns. Long tokens go first, which leaves the least to look ahead for.
   * Those of one length go by kind, so that they can be joined, except that single characters stay
   * ahead of the catch-all rules written after them.
   */
  List<Integer> order() {
    return order;
  }

  /** The pattern for one outcome of the entrant at a place in the order, unless it never wins. */
  Optional<Regex> pattern(int place, MatchOutcome outcome) {
    int own = order.get(place);
    BitSet first = entrants.get(own).symbols(0);
    List<Runner> field = new ArrayList<>();
    budget.spend((order.size() - place) / 16);
    for (int index : order.subList(place, order.size())) {
      if (entrants.get(index).edges(0).stream()
          .anyMatch(edge -> edge.symbols().intersects(first))) {
        field.add(new Runner(index, 0));
      }
    }
    field.sort(Comparator.comparingInt(Runner::index));
    Dfa<Regex> wins = Dfa.explore(field, new Win(own, outcome), budget);
    return StateElimination.regex(wins, budget)
        .map(
            compact ->
                WordList.regex(wins)
                    .filter(words -> words.size() <= 2 * compact.size())
                    .orElse(compact));
  }

  /**
   * Matches what ANTLR drops where no rule matches: the text up to and including the character at
   * which the last rule fails. It relies on coming after all the other patterns.
   */
  Optional<Regex> failure(Reach reach) {
    return regex(
        IntStream.range(0, entrants.size()).mapToObj(i -> new Runner(i, 0)).toList(),
        new Failure(reach));
  }

  private Optional<Regex> regex(List<Runner> field, Dfa.Behaviour<List<Runner>, Regex> behaviour) {
    return StateElimination.regex(Dfa.explore(field, behaviour, budget), budget);
  }

  private List<Runner> advance(List<Runner> field, int symbol) {
    budget.spend(field.size() / 16);
    List<Runner> moved = Runner.advance(field, symbol, entrants);
    for (Runner runner : moved) {
      MatchOutcome outcome = runner.label(entrants);
      if (outcome != null && outcome.decisive()) {
        return List.of(runner);
      }
    }
    return moved;
  }

  private Optional<Runner> winner(List<Runner> field) {
    return field.stream().filter(runner -> runner.label(entrants) != null).findFirst();
  }

  /** Fails if anyone in the field goes on to accept more text. */
  private Regex guard(List<Runner> field) {
    return guards.computeIfAbsent(
        field,
        runners ->
            regex(runners, new Longer())
                .map(more -> Regexes.ahead(more, false))
                .orElse(Regex.EMPTY));
  }

  private final class Win implements Dfa.Behaviour<List<Runner>, Regex> {
    private final int own;
    private final MatchOutcome outcome;

    Win(int own, MatchOutcome outcome) {
      this.own = own;
      this.outcome = outcome;
    }

    @Override
    public @Nullable Regex label(List<Runner> field) {
      return winner(field)
          .filter(runner -> runner.index() == own && outcome.equals(runner.label(entrants)))
          .map(runner -> guard(field))
          .orElse(null);
    }

    @Override
    public BitSet symbols(List<Runner> field) {
      return Runner.symbols(
          field.stream().filter(runner -> runner.index() == own).toList(), entrants);
    }

    @Override
    public List<Runner> next(List<Runner> field, int symbol) {
      return advance(field, symbol);
    }
  }

  /** Accepts, with the empty field, as soon as anyone does. */
  private final class Longer implements Dfa.Behaviour<List<Runner>, Regex> {
    @Override
    public @Nullable Regex label(List<Runner> field) {
      return field.isEmpty() ? Regex.EMPTY : null;
    }

    @Override
    public BitSet symbols(List<Runner> field) {
      return Runner.symbols(field, entrants);
    }

    @Override
    public List<Runner> next(List<Runner> field, int symbol) {
      List<Runner> moved = advance(field, symbol);
      return winner(moved).isPresent() ? List.of() : moved;
    }
  }

  /** Accepts, with the empty field, once everyone has failed without accepting. */
  private final class Failure implements Dfa.Behaviour<List<Runner>, Regex> {
    private final Reach reach;

    Failure(Reach reach) {
      this.reach = reach;
    }

    @Override
    public @Nullable Regex label(List<Runner> field) {
      return field.isEmpty() ? Regex.EMPTY : null;
    }

    @Override
    public BitSet symbols(List<Runner> field) {
      BitSet symbols = field.isEmpty() ? new BitSet() : alphabet.characters();
      symbols.set(
          SymbolClasses.END_OF_FILE,
          reach == Reach.FILE && field.stream().anyMatch(runner -> runner.state() != 0));
      return symbols;
    }

    @Override
    public @Nullable List<Runner> next(List<Runner> field, int symbol) {
      List<Runner> moved = advance(field, symbol);
      return winner(moved).isPresent() ? null : moved;
    }
  }
}
