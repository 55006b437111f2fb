package dev.loopless.diff;

import dev.loopless.matrix.Graph;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Carries entries of one matrix to entries of another, where those that meet are summed. */
final class Route implements LinearMap {
  private final int[] from;
  private final int[] to;

  private Route(int[] from, int[] to) {
    this.from = from;
    this.to = to;
  }

  /** Fills each of so many entries from the entry that {@code source} names. */
  static Route into(int size, IntUnaryOperator source) {
    return new Route(
        IntStream.range(0, size).map(source).toArray(), IntStream.range(0, size).toArray());
  }

  /** Fills only some entries. */
  static Route into(List<Integer> targets, IntUnaryOperator source) {
    int[] to = targets.stream().mapToInt(Integer::intValue).toArray();
    return new Route(IntStream.of(to).map(source).toArray(), to);
  }

  static Route single(int from, int to) {
    return new Route(new int[] {from}, new int[] {to});
  }

  static Route identity(int size) {
    return into(size, entry -> entry);
  }

  int length() {
    return from.length;
  }

  int from(int step) {
    return from[step];
  }

  int to(int step) {
    return to[step];
  }

  Route reversed() {
    return new Route(to, from);
  }

  @Override
  public LinearMap transposed(Graph graph) {
    return reversed();
  }
}
