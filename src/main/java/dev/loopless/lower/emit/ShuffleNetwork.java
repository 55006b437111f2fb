package dev.loopless.lower.emit;

import dev.loopless.lower.pack.Machine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reduces routes to two sources each. In every round the sources are paired up, and the lanes that
 * any routes want from a pair are merged into as few vectors as possible. For a transpose that is
 * the usual butterfly of {@code n log n} shuffles, but it fits triangles and ragged edges as well.
 * Each round takes a source off at least one route, so it ends.
 */
final class ShuffleNetwork {
  private final Shuffles shuffles;
  private final Machine machine;

  /** Which slot of a merged vector a lane is given. */
  private enum Placement {
    /** The one in which its route wants it in the end. */
    FINAL,
    /** The one that it has, which makes a blend. */
    KEPT,
    /** Beside the other source's lane, within its 128-bit block. */
    INTERLEAVED,
    NEXT_FREE
  }

  /** Two sources, and the routes that want lanes of both. */
  private static final class Pair {
    final LazyVector first;
    final LazyVector second;
    final List<Route> routes = new ArrayList<>();

    Pair(LazyVector first, LazyVector second) {
      this.first = first;
      this.second = second;
    }

    int width() {
      return Math.max(first.width(), second.width());
    }
  }

  /** The patterns of the merged vectors, and which of them serves each route. */
  private record Merge(List<int[]> patterns, List<Integer> servedBy, int cost) {}

  ShuffleNetwork(Shuffles shuffles, Machine machine) {
    this.shuffles = shuffles;
    this.machine = machine;
  }

  void reduce(List<Route> routes) {
    for (List<Pair> pairs = pairs(routes); !pairs.isEmpty(); pairs = pairs(routes)) {
      Set<LazyVector> taken = new HashSet<>();
      int most = pairs.get(0).routes.size();
      for (Pair pair : pairs) {
        // A pair that few routes want may find better partners among this round's results.
        if (2 * pair.routes.size() >= most
            && !taken.contains(pair.first)
            && !taken.contains(pair.second)) {
          taken.add(pair.first);
          taken.add(pair.second);
          merge(pair);
        }
      }
    }
  }

  /** The pairs of sources in routes that have too many, the most wanted first. */
  private static List<Pair> pairs(List<Route> routes) {
    Map<LazyVector, Integer> numbers = new HashMap<>();
    Map<Long, Pair> pairs = new LinkedHashMap<>();
    for (Route route : routes) {
      List<LazyVector> sources = route.sources();
      int[] number = new int[sources.size()];
      for (int i = 0; sources.size() > 2 && i < sources.size(); i++) {
        number[i] = numbers.computeIfAbsent(sources.get(i), source -> numbers.size());
        for (int j = i - 1; j >= 0; j--) {
          int low = number[i] < number[j] ? i : j;
          int high = i + j - low;
          pairs
              .computeIfAbsent(
                  ((long) number[low] << 32) + number[low] * 1021L + number[high],
                  key -> new Pair(sources.get(low), sources.get(high)))
              .routes
              .add(route);
        }
      }
    }
    List<Pair> sorted = new ArrayList<>(pairs.values());
    sorted.sort(Comparator.comparingInt(pair -> -pair.routes.size()));
    return sorted;
  }

  private void merge(Pair pair) {
    pair.routes.removeIf(route -> route.sources().size() <= 2);
    int width = pair.width();
    for (Route route : pair.routes) {
      width = Math.max(width, route.width());
    }
    Merge best = merge(pair, width, Placement.NEXT_FREE);
    for (Placement placement : List.of(Placement.INTERLEAVED, Placement.KEPT, Placement.FINAL)) {
      Merge other = merge(pair, width, placement);
      best = other.cost() <= best.cost() ? other : best;
    }
    List<LazyVector> merged = new ArrayList<>();
    for (int[] pattern : best.patterns()) {
      merged.add(
          new LazyVector(
              width, () -> shuffles.shuffle(pair.first.node(), pair.second.node(), pattern)));
    }
    for (int index = 0; index < pair.routes.size(); index++) {
      Route route = pair.routes.get(index);
      int[] wanted = route.pattern(pair.first, pair.second);
      int server = best.servedBy().get(index);
      int[] pattern = best.patterns().get(server);
      for (int lane = 0; lane < wanted.length; lane++) {
        if (wanted[lane] != Shuffles.FREE) {
          int slot = pattern[lane] == wanted[lane] ? lane : indexOf(pattern, wanted[lane]);
          route.set(lane, merged.get(server), slot);
        }
      }
    }
  }

  /** First fit: each route's lanes go together into the first vector with room for them. */
  private Merge merge(Pair pair, int width, Placement placement) {
    List<int[]> patterns = new ArrayList<>();
    List<Integer> servedBy = new ArrayList<>();
    for (Route route : pair.routes) {
      int[] wanted = route.pattern(pair.first, pair.second);
      for (int server = Math.max(0, patterns.size() - width); ; server++) {
        boolean fresh = server == patterns.size();
        int[] pattern = fresh ? new int[width] : patterns.get(server).clone();
        if (fresh) {
          Arrays.fill(pattern, Shuffles.FREE);
          patterns.add(pattern);
        }
        if (place(wanted, pattern, pair.width(), placement)) {
          patterns.set(server, pattern);
          servedBy.add(server);
          break;
        }
        if (fresh) {
          return new Merge(patterns, servedBy, Integer.MAX_VALUE);
        }
      }
    }
    int cost = 0;
    for (int[] pattern : patterns) {
      cost += shuffles.cost(pattern, pair.width());
    }
    return new Merge(patterns, servedBy, cost);
  }

  private boolean place(int[] wanted, int[] pattern, int sourceWidth, Placement placement) {
    int block = machine.block();
    for (int lane = 0; lane < wanted.length; lane++) {
      if (wanted[lane] == Shuffles.FREE
          || (placement != Placement.FINAL && indexOf(pattern, wanted[lane]) >= 0)) {
        continue;
      }
      int from = wanted[lane] % sourceWidth;
      int slot =
          switch (placement) {
            case FINAL -> lane;
            case KEPT -> from;
            case INTERLEAVED ->
                from / block * block + from % (block / 2) * 2 + wanted[lane] / sourceWidth;
            case NEXT_FREE -> indexOf(pattern, Shuffles.FREE);
          };
      if (slot < 0 || (pattern[slot] != Shuffles.FREE && pattern[slot] != wanted[lane])) {
        return false;
      }
      pattern[slot] = wanted[lane];
    }
    return true;
  }

  private static int indexOf(int[] pattern, int value) {
    for (int slot = 0; slot < pattern.length; slot++) {
      if (pattern[slot] == value) {
        return slot;
      }
    }
    return -1;
  }
}
