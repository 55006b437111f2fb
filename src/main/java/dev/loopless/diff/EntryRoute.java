package dev.loopless.diff;

import dev.loopless.matrix.Graph;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Carries entries of one matrix to entries of another, where those that meet are summed. */
final class EntryRoute implements LinearMap {
  private final int[] from;
  private final int[] to;

  private EntryRoute(int[] from, int[] to) {
    this.from = from;
    this.to = to;
  }

  /** Fills each of so many entries from the entry that {@code source} names. */
  static EntryRoute into(int size, IntUnaryOperator source) {
    return new EntryRoute(
        IntStream.range(0, size).map(source).toArray(), IntStream.range(0, size).toArray());
  }

  /** Fills only some entries. */
  static EntryRoute into(List<Integer> targets, IntUnaryOperator source) {
    int[] to = targets.stream().mapToInt(Integer::intValue).toArray();
    return new EntryRoute(IntStream.of(to).map(source).toArray(), to);
  }

  static EntryRoute single(int from, int to) {
    return new EntryRoute(new int[] {from}, new int[] {to});
  }

  static EntryRoute identity(int size) {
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

  EntryRoute reversed() {
    return new EntryRoute(to, from);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.route(this);
  }

  @Override
  public LinearMap transposed(Graph graph) {
    return reversed();
  }
}
