package dev.loopless.classroom.texts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The loops and recursions that a rule can reach. Both are cycles, if a walk may either pass over a
 * call or go inside it. There is one for each choice that lies on a cycle: the shortest through it.
 */
final class Cycles {
  /** Bounds the search in a grammar with thousands of choices, whose farthest ones are left out. */
  private static final long STEPS = 10_000_000;

  private static final int NOWHERE = -1;

  private record Move(int from, Network.Edge edge, boolean inside) {
    int to() {
      return inside ? ((Network.Call) edge).start() : edge.to();
    }
  }

  private record Arrival(int state, long cost, @Nullable Move by) {}

  /** The words of a cycle, from the state where it begins to the end of that state's rule. */
  private record Cycle(int state, Repetition words) {}

  /** What a walk has written, and what it owes to the calls that it has gone inside. */
  private record Sides(String left, String right) {}

  private final Network network;
  private final Map<Integer, Arrival> fromStart;
  private final List<Cycle> cycles = new ArrayList<>();

  Cycles(Network network, int start) {
    this.network = network;
    fromStart = search(start, NOWHERE);
    Set<Set<Move>> seen = new HashSet<>();
    long steps = 0;
    for (Move move : moves().filter(this::isChoice).toList()) {
      Map<Integer, Arrival> back = search(move.to(), move.from());
      if (back.containsKey(move.from())) {
        List<Move> round = path(back, move.from());
        round.add(0, move);
        Sides turn = sides(round);
        if (seen.add(Set.copyOf(round)) && !(turn.left() + turn.right()).isEmpty()) {
          String middle = network.shortest(move.from());
          cycles.add(
              new Cycle(move.from(), new Repetition("", turn.left(), middle, turn.right(), "")));
        }
      }
      steps += back.size();
      if (steps > STEPS) {
        break;
      }
    }
  }

  /** Each cycle in the shortest word that has it. */
  Stream<Repetition> nearest() {
    return cycles.stream().map(cycle -> place(cycle.words(), fromStart, cycle.state()));
  }

  /** Each cycle below each call, since another grammar may have a copy of a rule for each use. */
  Stream<Repetition> belowEveryCall() {
    return moves()
        .filter(Move::inside)
        .flatMap(
            call -> {
              Map<Integer, Arrival> below = search(call.to(), NOWHERE);
              Sides owed = sides(List.of(call));
              return cycles.stream()
                  .filter(cycle -> below.containsKey(cycle.state()))
                  .map(cycle -> place(cycle.words(), below, cycle.state()))
                  .map(words -> place(words.between("", owed.right()), fromStart, call.from()));
            });
  }

  private Repetition place(Repetition words, Map<Integer, Arrival> reached, int state) {
    Sides around = sides(path(reached, state));
    return words.between(around.left(), around.right());
  }

  private boolean isChoice(Move move) {
    return move.inside() || network.edges(move.from()).size() > 1;
  }

  private Stream<Move> moves() {
    return fromStart.keySet().stream().flatMap(state -> moves(state).stream());
  }

  private List<Move> moves(int state) {
    List<Move> moves = new ArrayList<>();
    for (Network.Edge edge : network.edges(state)) {
      moves.add(new Move(state, edge, false));
      if (edge instanceof Network.Call) {
        moves.add(new Move(state, edge, true));
      }
    }
    return moves;
  }

  /** The cheapest way to each state, nearest first, until the goal is reached. */
  private Map<Integer, Arrival> search(int start, int goal) {
    Map<Integer, Arrival> reached = new LinkedHashMap<>();
    Queue<Arrival> pending = new PriorityQueue<>(Comparator.comparingLong(Arrival::cost));
    pending.add(new Arrival(start, 0, null));
    while (!pending.isEmpty() && !reached.containsKey(goal)) {
      Arrival here = pending.remove();
      if (reached.putIfAbsent(here.state(), here) == null) {
        for (Move move : moves(here.state())) {
          int rest = network.cost(move.edge().to());
          int cost = move.inside() ? rest : network.cost(move.edge()) - rest;
          pending.add(new Arrival(move.to(), here.cost() + cost + 1, move));
        }
      }
    }
    return reached;
  }

  private static List<Move> path(Map<Integer, Arrival> reached, int goal) {
    List<Move> path = new ArrayList<>();
    for (Move move = Objects.requireNonNull(reached.get(goal)).by();
        move != null;
        move = Objects.requireNonNull(reached.get(move.from())).by()) {
      path.add(move);
    }
    Collections.reverse(path);
    return path;
  }

  private Sides sides(List<Move> path) {
    StringBuilder left = new StringBuilder();
    StringBuilder right = new StringBuilder();
    for (Move move : path) {
      if (move.inside()) {
        right.insert(0, network.shortest(move.edge().to()));
      } else {
        left.append(network.shortest(move.edge()));
      }
    }
    return new Sides(left.toString(), right.toString());
  }
}
