package dev.loopless.classroom.texts;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Words of a rule that are aimed at each of its edges, however deep in the grammar that lies. */
final class Sampler {
  /** A walk favours some edges this strongly, which is how it finds long lists and deep nests. */
  private static final int[] WEIGHTS = {1, 1, 1, 4, 4, 40};

  /** Edges that a walk may take for each symbol wanted, since some grammars emit almost nothing. */
  private static final int STEPS_PER_SYMBOL = 60;

  /** Beyond this many routes, a state that has one gets no more. */
  private static final int MOST_ROUTES = 10_000;

  /** A way to a state: the word so far, and what must follow the end of the state's rule. */
  private record Route(Place place, String before, String after) {
    int state() {
      return place.state();
    }
  }

  /** A state, told apart by where the innermost calls that led to it return to. */
  private record Place(int state, List<Integer> callers) {
    Place along(Network.Edge edge) {
      return new Place(edge.to(), callers);
    }

    Place inside(Network.Call call, int depth) {
      return new Place(
          call.start(),
          Stream.concat(Stream.of(call.to()), callers.stream()).limit(depth).toList());
    }
  }

  /** A short word that passes along an edge, cut around what the edge gives. */
  record Passage(String before, Network.Edge edge, String after) {}

  private final Network network;
  private final List<Route> routes = new ArrayList<>();

  /** Aims at each edge once for every chain of up to {@code depth} calls that leads to its rule. */
  Sampler(Network network, int start, int depth) {
    this.network = network;
    Queue<Route> pending =
        new PriorityQueue<>(
            Comparator.comparingInt(route -> route.before().length() + route.after().length()));
    pending.add(new Route(new Place(start, List.of()), "", ""));
    Set<Place> visited = new HashSet<>();
    BitSet reached = new BitSet();
    while (!pending.isEmpty()) {
      Route route = pending.remove();
      boolean isNew =
          !reached.get(route.state())
              || (routes.size() < MOST_ROUTES && !visited.contains(route.place()));
      if (!isNew || network.edges(route.state()).isEmpty()) {
        continue;
      }
      visited.add(route.place());
      reached.set(route.state());
      routes.add(route);
      for (Network.Edge edge : network.edges(route.state())) {
        pending.add(
            new Route(
                route.place().along(edge), route.before() + network.shortest(edge), route.after()));
        if (edge instanceof Network.Call call) {
          pending.add(
              new Route(
                  route.place().inside(call, depth),
                  route.before(),
                  network.shortest(edge.to()) + route.after()));
        }
      }
    }
  }

  /** One passage for each edge. */
  Stream<Passage> passages() {
    return routes.stream()
        .flatMap(
            route ->
                network.edges(route.state()).stream()
                    .map(
                        edge ->
                            new Passage(
                                route.before(),
                                edge,
                                network.shortest(edge.to()) + route.after())));
  }

  /** Short words that between them use every edge. */
  Stream<String> cover() {
    return passages()
        .map(each -> each.before() + network.shortest(each.edge()) + each.after())
        .distinct();
  }

  /** Random words, each with up to about {@code size} symbols more than it needs. */
  List<String> samples(int count, int size, Random random) {
    List<String> words = new ArrayList<>();
    while (words.size() < count && !routes.isEmpty()) {
      Route route = routes.get(random.nextBoolean() ? 0 : random.nextInt(routes.size()));
      words.add(
          route.before() + walk(route.state(), 1 + random.nextInt(size), random) + route.after());
    }
    return words;
  }

  private String walk(int start, int size, Random random) {
    Map<Network.Edge, Integer> weights = new HashMap<>();
    StringBuilder word = new StringBuilder();
    Deque<Integer> unfinished = new ArrayDeque<>(List.of(start));
    for (int step = 0;
        step < size * STEPS_PER_SYMBOL && word.length() < size && !unfinished.isEmpty();
        step++) {
      List<Network.Edge> edges = network.edges(unfinished.pop());
      if (!edges.isEmpty()) {
        Network.Edge edge = edges.size() == 1 ? edges.get(0) : pick(edges, weights, random);
        unfinished.push(edge.to());
        if (edge instanceof Network.Call call) {
          unfinished.push(call.start());
        } else if (edge instanceof Network.Emit emit) {
          word.appendCodePoint(emit.symbol());
        }
      }
    }
    unfinished.forEach(state -> word.append(network.shortest(state)));
    return word.toString();
  }

  private static Network.Edge pick(
      List<Network.Edge> edges, Map<Network.Edge, Integer> weights, Random random) {
    Network.Edge picked = edges.get(0);
    int total = 0;
    for (Network.Edge edge : edges) {
      int weight = weights.computeIfAbsent(edge, unused -> WEIGHTS[random.nextInt(WEIGHTS.length)]);
      total += weight;
      picked = random.nextInt(total) < weight ? edge : picked;
    }
    return picked;
  }
}
