package dev.loopless.classroom.texts;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;

/**
 * The transition network of a lexer or a parser, for producing rather than matching. A
 * <em>word</em> is a string of its symbols: characters for a lexer, and token types as code points
 * for a parser. Only edges that lead to the end of their rule are kept, so every walk can be
 * finished.
 */
final class Network {
  /**
   * A symbol outweighs any likely number of calls; a call is not free, so empty walks are short.
   */
  private static final int SYMBOL_COST = 100;

  /** A state whose shortest ending has more than about 500 symbols counts as having none. */
  private static final int NEVER = 500 * SYMBOL_COST;

  sealed interface Edge {
    int to();
  }

  record Skip(int to) implements Edge {}

  record Emit(int symbol, int to) implements Edge {}

  /** Walks a rule from the state {@code start}, then goes on at {@code to}. */
  record Call(int start, int to) implements Edge {}

  private final List<List<Edge>> edges = new ArrayList<>();
  private final int[] cost;
  private final Edge[] cheapest;

  Network(ATN atn, List<Integer> symbols) {
    cost = new int[atn.states.size()];
    cheapest = new Edge[cost.length];
    for (ATNState state : atn.states) {
      cost[edges.size()] = state instanceof RuleStopState ? 0 : NEVER;
      edges.add(
          state == null || state instanceof RuleStopState
              ? new ArrayList<>()
              : edgesOf(state, symbols));
    }
    for (boolean improved = true; improved; ) {
      improved = false;
      for (int state = cost.length - 1; state >= 0; state--) {
        for (Edge edge : edges.get(state)) {
          if (cost(edge) < cost[state]) {
            cost[state] = cost(edge);
            cheapest[state] = edge;
            improved = true;
          }
        }
      }
    }
    edges.forEach(each -> each.removeIf(edge -> cost(edge) >= NEVER));
  }

  private static List<Edge> edgesOf(ATNState state, List<Integer> symbols) {
    List<Edge> edges = new ArrayList<>();
    for (Transition transition : state.getTransitions()) {
      int to = transition.target.stateNumber;
      if (transition instanceof RuleTransition call) {
        edges.add(new Call(to, call.followState.stateNumber));
      } else if (transition.isEpsilon()) {
        edges.add(new Skip(to));
      } else {
        if (transition.matches(Token.EOF, 0, Character.MAX_CODE_POINT)) {
          edges.add(new Skip(to));
        }
        symbols.stream()
            .filter(symbol -> transition.matches(symbol, 0, Character.MAX_CODE_POINT))
            .forEach(symbol -> edges.add(new Emit(symbol, to)));
      }
    }
    return edges;
  }

  /** Empty at the end of a rule. */
  List<Edge> edges(int state) {
    return edges.get(state);
  }

  boolean canFinish(int state) {
    return cost[state] < NEVER;
  }

  /** The shortest word from a state to the end of its rule. */
  String shortest(int state) {
    StringBuilder word = new StringBuilder();
    for (int at = state; !edges(at).isEmpty(); at = cheapest[at].to()) {
      word.append(shortest(cheapest[at]));
    }
    return word.toString();
  }

  /** The shortest word along one edge. */
  String shortest(Edge edge) {
    if (edge instanceof Call call) {
      return shortest(call.start());
    }
    return edge instanceof Emit emit ? Character.toString(emit.symbol()) : "";
  }

  /** What the shortest word from a state to the end of its rule weighs. */
  int cost(int state) {
    return cost[state];
  }

  /** The same for a word that starts along an edge. */
  int cost(Edge edge) {
    int own =
        edge instanceof Call call ? 1 + cost[call.start()] : edge instanceof Emit ? SYMBOL_COST : 0;
    return own + cost[edge.to()];
  }
}
