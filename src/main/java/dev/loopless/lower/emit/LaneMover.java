package dev.loopless.lower.emit;

import dev.loopless.lower.pack.Machine;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The shuffles of this package, for code that has vectors but no plan. */
public final class LaneMover {
  /** One lane of a vector. */
  public record Lane(Node vector, int index) {}

  private final Shuffles shuffles;
  private final ShuffleNetwork network;

  public LaneMover(Graph graph, Machine machine) {
    shuffles = new Shuffles(graph, machine);
    network = new ShuffleNetwork(shuffles, machine);
  }

  /**
   * Plans some vectors together, so that they share shuffles. Each is built when it is asked for. A
   * lane that is null may hold anything.
   */
  public List<Supplier<Node>> gather(List<List<@Nullable Lane>> wanted) {
    Map<Node, LazyVector> sources = new HashMap<>();
    List<Route> routes = new ArrayList<>();
    for (List<@Nullable Lane> lanes : wanted) {
      Route route = new Route(lanes.size());
      for (int at = 0; at < lanes.size(); at++) {
        Lane lane = lanes.get(at);
        if (lane != null) {
          LazyVector source =
              sources.computeIfAbsent(
                  lane.vector, vector -> new LazyVector(vector.type().size(), () -> vector));
          route.set(at, source, lane.index);
        }
      }
      routes.add(route);
    }
    network.reduce(routes);
    return routes.stream().<Supplier<Node>>map(route -> () -> route.follow(shuffles)).toList();
  }

  /** Takes the lanes with a bit set from the first vector and the others from the second. */
  public Node blend(int lanes, Node chosen, Node other) {
    return shuffles.blend(lanes, chosen, other);
  }

  public Node lowLanes(Node vector, int width) {
    return shuffles.resize(vector, width);
  }
}
