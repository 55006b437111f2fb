package dev.loopless.lower.emit;

import dev.loopless.lower.pack.Machine;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Builds single shuffles. A pattern numbers the lanes of two sources end to end and may leave lanes
 * {@link #FREE}; those are filled so that the pattern has an instruction of its own if it can.
 */
final class Shuffles {
  static final int FREE = -1;

  private final Graph graph;
  private final Machine machine;

  Shuffles(Graph graph, Machine machine) {
    this.graph = graph;
    this.machine = machine;
  }

  /** Takes the lanes with a bit set from the first vector and the others from the second. */
  Node blend(int lanes, Node chosen, Node other) {
    int width = chosen.type().size();
    int[] pattern = new int[width];
    Arrays.setAll(pattern, lane -> (lanes >> lane & 1) != 0 ? lane : width + lane);
    return node(chosen, other, pattern);
  }

  /** The sources count as equally wide, the narrower being widened. */
  Node shuffle(Node first, Node second, int[] pattern) {
    int width = Math.max(first.type().size(), second.type().size());
    int[] filled = inPlace(pattern, width);
    if (filled == null) {
      filled = simple(pattern, width);
    }
    if (filled == null) {
      filled = pattern.clone();
      Arrays.setAll(filled, lane -> pattern[lane] == FREE ? lane % width : pattern[lane]);
    }
    return node(resize(first, width), resize(second, width), filled);
  }

  /** Keeps the low lanes, or adds zeros above them. Neither takes an arithmetic unit. */
  Node resize(Node vector, int width) {
    int size = vector.type().size();
    if (size == width) {
      return vector;
    }
    int[] pattern = new int[Math.min(width, 2 * size)];
    Arrays.setAll(pattern, lane -> lane);
    Node other = size > width ? vector : graph.broadcast(graph.constant(vector.dtype(), 0), size);
    return resize(node(vector, other, pattern), width);
  }

  int cost(int[] pattern, int width) {
    if (inPlace(pattern, width) != null) {
      return machine.blend();
    }
    return simple(pattern, width) != null ? machine.simpleShuffle() : machine.shuffle(true, width);
  }

  private static int @Nullable [] inPlace(int[] pattern, int width) {
    int[] filled = new int[pattern.length];
    for (int lane = 0; lane < pattern.length; lane++) {
      filled[lane] = pattern[lane] == FREE ? lane % width : pattern[lane];
      if (filled[lane] % width != lane) {
        return null;
      }
    }
    return filled;
  }

  /** Patterns that move whole 128-bit blocks, or that stay within them. */
  private int @Nullable [] simple(int[] pattern, int width) {
    int[] filled = wholeBlocks(pattern);
    int block = machine.block();
    for (int swap = 0; filled == null && swap < 2 && pattern.length == width; swap++) {
      int first = swap * width;
      int second = width - first;
      filled = withinBlocks(pattern, lane -> lane % block < block / 2 ? first : second);
      if (filled == null) {
        filled = withinBlocks(pattern, lane -> lane % 2 == 0 ? first : second);
      }
      if (filled == null) {
        filled = withinBlocks(pattern, lane -> first);
      }
    }
    return filled;
  }

  private int @Nullable [] wholeBlocks(int[] pattern) {
    int block = machine.block();
    int[] filled = new int[pattern.length];
    int start = 0;
    for (int from = 0; from < pattern.length; from += block) {
      for (int lane = 0; lane < block; lane++) {
        start = pattern[from + lane] == FREE ? start : pattern[from + lane] / block * block;
      }
      for (int lane = 0; lane < block; lane++) {
        filled[from + lane] = start + lane;
        if (pattern[from + lane] != FREE && pattern[from + lane] != start + lane) {
          return null;
        }
      }
    }
    return filled;
  }

  /** Each lane comes from its own block of a given source, and free lanes follow other blocks. */
  private int @Nullable [] withinBlocks(int[] pattern, IntUnaryOperator source) {
    int block = machine.block();
    int[] usual = new int[block];
    int[] filled = new int[pattern.length];
    for (int lane = 0; lane < pattern.length; lane++) {
      filled[lane] = source.applyAsInt(lane) + lane / block * block;
      if (pattern[lane] != FREE) {
        usual[lane % block] = pattern[lane] - filled[lane];
        if (usual[lane % block] < 0 || usual[lane % block] >= block) {
          return null;
        }
      }
    }
    for (int lane = 0; lane < pattern.length; lane++) {
      filled[lane] = pattern[lane] == FREE ? filled[lane] + usual[lane % block] : pattern[lane];
    }
    return filled;
  }

  private Node node(Node first, Node second, int[] pattern) {
    int width = first.type().size();
    List<Integer> lanes = new ArrayList<>(pattern.length);
    boolean isFirst = pattern.length == width;
    for (int lane = 0; lane < pattern.length; lane++) {
      lanes.add(first.equals(second) ? pattern[lane] % width : pattern[lane]);
      isFirst &= lanes.get(lane) == lane;
    }
    return isFirst ? first : graph.shuffle(first, second, lanes);
  }
}
