package dev.loopless.lower.emit;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.pack.Machine;
import dev.loopless.lower.pack.Pack;
import dev.loopless.uir.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Trades loads for shuffles where every operation has a load of its own already, as in a matrix
 * times a vector. Neighbouring inputs that are each broadcast then come from one 128-bit load,
 * repeated across the vector, by a shuffle within its blocks.
 */
final class BlockBroadcasts {
  private final Machine machine;
  private final Emitted values;
  private final Shuffles shuffles;

  BlockBroadcasts(Machine machine, Emitted values, Shuffles shuffles) {
    this.machine = machine;
    this.values = values;
    this.shuffles = shuffles;
  }

  /** Routes for the packs that share a load. */
  Map<Pack, Route> share(List<Pack> packs) {
    Map<Long, List<Pack>> byBlock = new LinkedHashMap<>();

    for (Pack pack : packs) {
      if (machine.prefersShufflesToLoads()
          && pack.width() == machine.widest()
          && pack.lanes().isUniform()
          && pack.lanes().first().formula() instanceof Formula.Load load) {
        long key = (long) load.input() << 32 | load.offset() / machine.block();
        byBlock.computeIfAbsent(key, block -> new ArrayList<>()).add(pack);
      }
    }
    Map<Pack, Route> routes = new HashMap<>();
    for (List<Pack> neighbours : byBlock.values()) {
      // Only a block whose every entry is wanted is sure to lie inside its array.
      if (neighbours.stream().map(pack -> load(pack).offset()).distinct().count()
          == machine.block()) {
        route(neighbours, routes);
      }
    }
    return routes;
  }

  private void route(List<Pack> neighbours, Map<Pack, Route> routes) {
    int block = machine.block();
    int width = neighbours.get(0).width();
    Formula.Load first = load(neighbours.get(0));
    int[] repeat = new int[width];
    Arrays.setAll(repeat, lane -> lane % block);
    LazyVector repeated =
        new LazyVector(
            width,
            () -> {
              Node loaded = values.load(first.input(), first.offset() / block * block, block);
              return shuffles.shuffle(loaded, loaded, repeat);
            });
    for (Pack pack : neighbours) {
      Route route = new Route(width);
      for (int lane = 0; lane < width; lane++) {
        route.set(lane, repeated, lane / block * block + load(pack).offset() % block);
      }
      routes.put(pack, route);
    }
  }

  private static Formula.Load load(Pack broadcast) {
    return (Formula.Load) broadcast.lanes().first().formula();
  }
}
