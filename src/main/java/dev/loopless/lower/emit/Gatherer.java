package dev.loopless.lower.emit;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.pack.Homes;
import dev.loopless.lower.pack.Lanes;
import dev.loopless.lower.pack.Machine;
import dev.loopless.lower.pack.Pack;
import dev.loopless.lower.pack.Tile;
import dev.loopless.lower.pack.Window;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the vector for each pack from tiles, loads, constants and lone scalars. */
final class Gatherer {
  private final Graph graph;
  private final Homes homes;
  private final Emitted values;
  private final Shuffles shuffles;
  private final ShuffleNetwork network;
  private final BlockBroadcasts blocks;
  private final Map<Pack, LazyVector> gathered = new HashMap<>();
  private final Map<Long, LazyVector> windows = new HashMap<>();

  Gatherer(Graph graph, Machine machine, Homes homes, Emitted values, Shuffles shuffles) {
    this.graph = graph;
    this.homes = homes;
    this.values = values;
    this.shuffles = shuffles;
    network = new ShuffleNetwork(shuffles, machine);
    blocks = new BlockBroadcasts(machine, values, shuffles);
  }

  /**
   * Plans some packs together, so that they share shuffles. Their scalars must be computed.
   *
   * @param operations how much arithmetic they feed
   */
  void prepare(List<Pack> packs, int operations) {
    List<Pack> fresh =
        packs.stream().distinct().filter(pack -> !gathered.containsKey(pack)).toList();
    Map<Long, Integer> wanted = new HashMap<>();
    for (Pack pack : fresh) {
      for (Window window : pack.windows()) {
        wanted.merge(key(window), Integer.bitCount(window.serves()), Integer::sum);
      }
    }
    Map<Pack, Route> shared = wanted.size() >= operations ? blocks.share(fresh) : Map.of();
    List<Route> routes = new ArrayList<>();
    for (Pack pack : fresh) {
      Route route = shared.containsKey(pack) ? shared.get(pack) : route(pack, wanted);
      routes.add(route);
      gathered.put(pack, new LazyVector(pack.width(), () -> build(pack.lanes(), route)));
    }
    network.reduce(routes);
  }

  Node node(Pack pack) {
    return requireNonNull(gathered.get(pack)).node();
  }

  /** Routes the lanes that come from vectors. A window is not loaded for one lane alone. */
  private Route route(Pack pack, Map<Long, Integer> wanted) {
    Lanes lanes = pack.lanes();
    Route route = new Route(lanes.width());
    for (int lane = 0; lane < lanes.width(); lane++) {
      Tile tile = lanes.isUsed(lane) ? homes.tile(lanes.get(lane)) : null;
      if (tile != null && lanes.width() > 1 && lanes.get(lane).dtype() != DType.BOOL) {
        route.set(lane, values.of(tile), homes.lane(lanes.get(lane)));
      }
      for (Window window : pack.windows()) {
        if ((window.serves() >> lane & 1) != 0 && wanted.getOrDefault(key(window), 0) > 1) {
          Formula.Load load = (Formula.Load) lanes.get(lane).formula();
          route.set(lane, loaded(window), window.laneOf(load, lane));
        }
      }
    }
    return route;
  }

  private static long key(Window window) {
    return (long) window.input() << 40 | (long) window.offset() << 8 | window.width();
  }

  private LazyVector loaded(Window window) {
    return windows.computeIfAbsent(
        key(window),
        key ->
            new LazyVector(
                window.width(),
                () -> values.load(window.input(), window.offset(), window.width())));
  }

  private Node build(Lanes lanes, Route route) {
    if (lanes.width() == 1) {
      Node value = values.of(lanes.first());
      return lanes.isNegated(0) ? graph.apply(ScalarOp.NEG, value) : value;
    }
    if (lanes.first().dtype() == DType.BOOL) {
      return conditions(lanes);
    }
    int constants = 0;
    Map<Scalar, Integer> lone = new LinkedHashMap<>();
    for (int lane = 0; lane < lanes.width(); lane++) {
      if (lanes.isUsed(lane) && lanes.get(lane).isConstant()) {
        constants |= 1 << lane;
      } else if (lanes.isUsed(lane) && route.source(lane) == null) {
        lone.merge(lanes.get(lane), 1 << lane, Integer::sum);
      }
    }
    Node vector =
        withScalars(route.sources().isEmpty() ? null : route.follow(shuffles), lone, lanes.width());
    if (vector == null) {
      return constants(lanes, constants);
    }
    int negated = lanes.negated() & ~constants;
    if (negated != 0) {
      vector =
          negated == (lanes.used() & ~constants)
              ? graph.apply(ScalarOp.NEG, vector)
              : flipSigns(vector, negated);
    }
    return constants == 0
        ? vector
        : shuffles.blend(~constants, vector, constants(lanes, constants));
  }

  /** One exclusive or, where negating and blending would be two operations or need a mask. */
  private Node flipSigns(Node vector, int lanes) {
    DType floats = vector.dtype();
    DType integers = floats.sameSizeInteger();
    List<Node> signs = new ArrayList<>();
    for (int lane = 0; lane < vector.type().size(); lane++) {
      long zero = floats.encode((lanes >> lane & 1) != 0 ? -0.0 : 0.0);
      signs.add(graph.constant(integers, Scalars.bitcast(floats, integers, zero)));
    }
    return graph.bitcast(
        graph.apply(ScalarOp.XOR, graph.bitcast(vector, integers), graph.stack(signs)), floats);
  }

  /** Scalars are stacked if they fill most lanes. Otherwise each is blended in. */
  private @Nullable Node withScalars(@Nullable Node start, Map<Scalar, Integer> lone, int width) {
    if (2 * lone.size() > width) {
      Node[] stacked = new Node[width];
      Arrays.fill(stacked, values.of(lone.keySet().iterator().next()));
      int filled = 0;
      for (Map.Entry<Scalar, Integer> scalar : lone.entrySet()) {
        filled |= scalar.getValue();
        for (int rest = scalar.getValue(); rest != 0; rest &= rest - 1) {
          stacked[Integer.numberOfTrailingZeros(rest)] = values.of(scalar.getKey());
        }
      }
      Node stack = graph.stack(List.of(stacked));
      return start == null ? stack : shuffles.blend(filled, stack, start);
    }
    Node vector = start;
    for (Map.Entry<Scalar, Integer> scalar : lone.entrySet()) {
      Node spread = graph.broadcast(values.of(scalar.getKey()), width);
      vector = vector == null ? spread : shuffles.blend(scalar.getValue(), spread, vector);
    }
    return vector;
  }

  /** The other lanes repeat the first constant, so that a lone one stays a broadcast. */
  private Node constants(Lanes lanes, int constants) {
    DType dtype = lanes.first().dtype();
    List<Node> stacked = new ArrayList<>();
    for (int lane = 0; lane < lanes.width(); lane++) {
      int from = (constants >> lane & 1) != 0 ? lane : Integer.numberOfTrailingZeros(constants);
      long value = lanes.get(from).value();
      stacked.add(
          graph.constant(
              dtype,
              lanes.isNegated(from) ? Scalars.apply(ScalarOp.NEG, dtype, value, 0, 0) : value));
    }
    return graph.stack(stacked);
  }

  /** Masks cannot be shuffled cheaply: they are used as they were computed, or rebuilt. */
  private Node conditions(Lanes lanes) {
    Tile tile = homes.tile(lanes.first());
    if (tile != null && tile.members().covers(lanes)) {
      return values.of(tile).node();
    }
    List<Node> stacked = new ArrayList<>();
    for (int lane = 0; lane < lanes.width(); lane++) {
      stacked.add(values.of(lanes.isUsed(lane) ? lanes.get(lane) : lanes.first()));
    }
    return graph.stack(stacked);
  }
}
