package dev.loopless.lower.emit;

import dev.loopless.uir.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where each lane of a wanted vector is to be had: a lane of some source, or anywhere. */
final class Route {
  private final @Nullable LazyVector[] sources;
  private final int[] lanes;

  Route(int width) {
    sources = new LazyVector[width];
    lanes = new int[width];
  }

  int width() {
    return lanes.length;
  }

  void set(int lane, LazyVector source, int sourceLane) {
    sources[lane] = source;
    lanes[lane] = sourceLane;
  }

  @Nullable LazyVector source(int lane) {
    return sources[lane];
  }

  /** The distinct sources, in the order of the lanes. */
  List<LazyVector> sources() {
    List<LazyVector> distinct = new ArrayList<>(2);
    for (LazyVector source : sources) {
      if (source != null && !distinct.contains(source)) {
        distinct.add(source);
      }
    }
    return distinct;
  }

  /** The vector, once the route has one source or two. */
  Node follow(Shuffles shuffles) {
    List<LazyVector> left = sources();
    LazyVector first = left.get(0);
    LazyVector second = left.get(left.size() - 1);
    return shuffles.shuffle(first.node(), second.node(), pattern(first, second));
  }

  /** The shuffle pattern for the lanes that come from two of the sources. */
  int[] pattern(LazyVector first, LazyVector second) {
    int width = Math.max(first.width(), second.width());
    int[] pattern = new int[lanes.length];
    Arrays.fill(pattern, Shuffles.FREE);
    for (int lane = 0; lane < lanes.length; lane++) {
      if (sources[lane] == first || sources[lane] == second) {
        pattern[lane] = lanes[lane] + (sources[lane] == first ? 0 : width);
      }
    }
    return pattern;
  }
}
