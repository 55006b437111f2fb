package dev.loopless.uir;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values that the interpreter has computed. A node that depends on a {@code param} has one
 * value for each call in progress: a call overwrites its caller's, and restores them as it returns.
 */
final class Registers {
  private static final int UNKNOWN = 0;
  private static final int TOP_LEVEL = 1;

  private final boolean[] open;
  private final int[] owners;
  private final long[] scalars;
  private final @Nullable Lanes[] vectors;
  private final Deque<Saved> overwritten = new ArrayDeque<>();
  private int depth = TOP_LEVEL;

  private record Saved(int depth, int id, int owner, long scalar, @Nullable Lanes vector) {}

  Registers(Graph graph) {
    open = graph.openNodes();
    owners = new int[open.length];
    scalars = new long[open.length];
    vectors = new Lanes[open.length];
  }

  boolean has(Node node) {
    return open[node.id()] ? owners[node.id()] == depth : owners[node.id()] != UNKNOWN;
  }

  long scalar(Node node) {
    return scalars[node.id()];
  }

  Lanes vector(Node node) {
    return Objects.requireNonNull(vectors[node.id()]);
  }

  /** A scalar has the same value in every lane. */
  long lane(Node node, int lane) {
    Lanes vector = vectors[node.id()];
    return vector == null ? scalar(node) : vector.get(lane);
  }

  /** Any value, in the form that is passed into and out of calls. */
  Lanes lanes(Node node) {
    return node.type().isVector() ? vector(node) : new Lanes.Computed(new long[] {scalar(node)});
  }

  void set(Node node, long scalar) {
    claim(node.id());
    scalars[node.id()] = scalar;
  }

  void set(Node node, Lanes lanes) {
    if (node.type().isVector() || node.type().kind() == Type.Kind.MEMORY) {
      claim(node.id());
      vectors[node.id()] = lanes;
    } else {
      set(node, lanes.get(0));
    }
  }

  private void claim(int id) {
    if (open[id] && depth > TOP_LEVEL) {
      overwritten.push(new Saved(depth, id, owners[id], scalars[id], vectors[id]));
    }
    owners[id] = depth;
  }

  void enterCall() {
    depth++;
  }

  void leaveCall() {
    while (!overwritten.isEmpty() && overwritten.element().depth() == depth) {
      Saved saved = overwritten.pop();
      owners[saved.id()] = saved.owner();
      scalars[saved.id()] = saved.scalar();
      vectors[saved.id()] = saved.vector();
    }
    depth--;
  }
}
