package dev.loopless.highlight.automaton;

import dev.loopless.highlight.automaton.LivePaths.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.atn.RuleStartState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;
import org.jspecify.annotations.Nullable;

/**
 * Determinizes one rule of a lexer's ATN, where ANTLR has already resolved sets, Unicode classes
 * and case insensitivity. Recursion within a loop becomes {@link Acceptance#OPENING}, for an
 * engine's own stack. Other recursion, such as the counted brackets of {@code [==[ ]==]}, is
 * unrolled.
 */
public final class RuleAutomaton {
  /** How often a call is unrolled within itself: the first of these that is not too complex. */
  private static final List<Integer> UNROLLINGS = List.of(8, 1);

  /** A rule's automaton, and the depth beyond which it lacks the rule's tokens, if there is one. */
  public record Result(Dfa<Acceptance> dfa, OptionalInt deepest) {}

  private record State(List<Path> paths, boolean nested, @Nullable Opening opening) {}

  private record Opening(State inside, State after) {}

  private final SymbolClasses alphabet;
  private final CallGraph graph;
  private final WorkLimit budget;
  private final Map<Transition, BitSet> symbolsRead = new HashMap<>();

  public RuleAutomaton(SymbolClasses alphabet, CallGraph graph, WorkLimit budget) {
    this.alphabet = alphabet;
    this.graph = graph;
    this.budget = budget;
  }

  /** The automaton of a rule, unless it is too complex. */
  public Optional<Result> of(RuleStartState rule, Origin origin) {
    for (int unrolled : UNROLLINGS) {
      Subsets subsets = new Subsets(unrolled);
      Optional<Dfa<Acceptance>> dfa =
          budget.attempt(
              origin,
              () ->
                  Dfa.explore(
                      subsets.from(new Path(rule, List.of(), false), false), subsets, budget));
      if (dfa.isPresent() || !graph.recurses(rule.ruleIndex)) {
        return dfa.map(
            d -> new Result(d, subsets.truncated ? OptionalInt.of(unrolled) : OptionalInt.empty()));
      }
    }
    return Optional.empty();
  }

  private BitSet read(Transition transition) {
    return symbolsRead.computeIfAbsent(
        transition,
        t -> {
          budget.spend(alphabet.size() / 16);
          BitSet symbols = new BitSet();
          for (int symbol = SymbolClasses.END_OF_FILE; symbol < alphabet.size(); symbol++) {
            symbols.set(
                symbol,
                t.matches(alphabet.example(symbol), Lexer.MIN_CHAR_VALUE, Lexer.MAX_CHAR_VALUE));
          }
          return symbols;
        });
  }

  private final class Subsets implements Dfa.Behaviour<State, Acceptance> {
    private final int unrolled;
    private boolean truncated;

    /** Many symbols move the same paths, and so lead to the same state. */
    private final Map<List<Path>, State> outerSteps = new HashMap<>();

    private final Map<List<Path>, State> nestedSteps = new HashMap<>();

    Subsets(int unrolled) {
      this.unrolled = unrolled;
    }

    State from(Path path, boolean nested) {
      return new State(new LivePaths(graph, unrolled, budget).add(path).paths(), nested, null);
    }

    @Override
    public @Nullable Acceptance label(State state) {
      if (state.paths().stream().anyMatch(Path::finished)) {
        return state.nested() ? Acceptance.CLOSING : Acceptance.TOKEN;
      }
      return state.opening() == null ? null : Acceptance.OPENING;
    }

    @Override
    public BitSet symbols(State state) {
      BitSet symbols = new BitSet();
      symbols.set(0, SymbolClasses.END_OF_FILE, state.opening() != null);
      state.paths().stream()
          .filter(path -> !path.finished())
          .flatMap(path -> List.of(path.state().getTransitions()).stream())
          .forEach(transition -> symbols.or(read(transition)));
      return symbols;
    }

    @Override
    public State next(State state, int symbol) {
      if (state.opening() != null && symbol < SymbolClasses.END_OF_FILE) {
        return symbol == SymbolClasses.INSIDE ? state.opening().inside() : state.opening().after();
      }
      List<Path> moved = new ArrayList<>();
      budget.spend(2L * state.paths().size());
      for (Path path : state.paths()) {
        for (Transition transition : path.state().getTransitions()) {
          if (!path.finished() && read(transition).get(symbol)) {
            moved.add(path.to(transition.target));
          }
        }
      }
      State next =
          (state.nested() ? nestedSteps : outerSteps)
              .computeIfAbsent(moved, paths -> close(paths, state.nested()));
      return symbol == SymbolClasses.END_OF_FILE
          ? new State(next.paths().stream().filter(Path::finished).toList(), next.nested(), null)
          : next;
    }

    private State close(List<Path> moved, boolean nested) {
      LivePaths closure = new LivePaths(graph, unrolled, budget);
      moved.forEach(closure::add);
      truncated |= closure.truncated();
      return closure.opened().isEmpty()
          ? new State(closure.paths(), nested, null)
          : open(closure.paths(), closure.opened(), nested);
    }

    /** Commits to a nested part. Only the paths that ANTLR prefers to it stay alive beside it. */
    private State open(List<Path> paths, List<RuleTransition> calls, boolean nested) {
      int depth = calls.size();
      List<Path> preferred = new ArrayList<>();
      List<Path> inside = new ArrayList<>();
      for (Path path : paths) {
        List<RuleTransition> own = path.calls();
        if (own.size() >= depth && own.subList(0, depth).equals(calls)) {
          inside.add(path.to(path.state(), own.subList(depth, own.size())));
        } else if (inside.isEmpty()) {
          preferred.add(path);
        }
      }
      boolean lazy = inside.stream().anyMatch(Path::lazy);
      Path after = new Path(calls.get(depth - 1).followState, calls.subList(0, depth - 1), lazy);
      return new State(
          preferred, nested, new Opening(new State(inside, true, null), from(after, nested)));
    }
  }
}
