package dev.loopless.uir;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The values that the interpreter has computed. A node that depends on a {@code param} has one
 * value for each call in progress: a call overwrites its caller's, and restores them as it returns.
 */
final class Registers {
  private static final int UNKNOWN = 0;
  private static final int TOP_LEVEL = 1;

  private final boolean[] open;

  /** By node, the depth of the call that computed its value. */
  private final int[] owners;

  private final long[] scalars;
  private final @Nullable LaneValues[] vectors;
  private final Deque<Saved> overwritten = new ArrayDeque<>();
  private final Deque<IntFunction<LaneValues>> arguments = new ArrayDeque<>();
  private int depth = TOP_LEVEL;

  private record Saved(int depth, int id, int owner, long scalar, @Nullable LaneValues vector) {}

  Registers(Graph graph) {
    open = graph.openNodes();
    owners = new int[open.length];
    scalars = new long[open.length];
    vectors = new LaneValues[open.length];
  }

  boolean has(Node node) {
    return open[node.id()] ? owners[node.id()] == depth : owners[node.id()] != UNKNOWN;
  }

  long scalar(Node node) {
    return scalars[node.id()];
  }

  LaneValues vector(Node node) {
    return Objects.requireNonNull(vectors[node.id()]);
  }

  /** A scalar has the same value in every lane. */
  long lane(Node node, int lane) {
    LaneValues vector = vectors[node.id()];
    return vector == null ? scalar(node) : vector.get(lane);
  }

  /** Any value, in the form that is passed into and out of calls. */
  LaneValues lanes(Node node) {
    return node.type().isVector() ? vector(node) : LaneValues.of(scalar(node));
  }

  void set(Node node, LaneValues lanes) {
    int id = node.id();
    if (open[id] && depth > TOP_LEVEL) {
      overwritten.push(new Saved(depth, id, owners[id], scalars[id], vectors[id]));
    }
    owners[id] = depth;
    if (node.type().isVector() || node.type().kind() == Type.Kind.MEMORY) {
      vectors[id] = lanes;
    } else {
      scalars[id] = lanes.get(0);
    }
  }

  /** How many calls are in progress. */
  int calls() {
    return depth - TOP_LEVEL;
  }

  LaneValues argument(int slot) {
    return arguments.element().apply(slot);
  }

  void enterCall(IntFunction<LaneValues> bySlot) {
    arguments.push(bySlot);
    depth++;
  }

  void leaveCall() {
    while (!overwritten.isEmpty() && overwritten.element().depth() == depth) {
      Saved saved = overwritten.pop();
      owners[saved.id()] = saved.owner();
      scalars[saved.id()] = saved.scalar();
      vectors[saved.id()] = saved.vector();
    }
    arguments.pop();
    depth--;
  }
}
