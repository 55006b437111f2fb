package dev.loopless.c.batch;

import dev.loopless.uir.Batch;
import dev.loopless.uir.Memory;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The rows of a batch's arrays, each one entry of all instances, and how they fall in a cache.
 *
 * <p>A first-level cache picks a line's set by its address within a page. When the length of a row
 * is a multiple of half a page or a whole one, as it is for a large power of two, the rows of an
 * instance all compete for one or two sets, and a batch runs up to five times slower. It is then
 * cheaper to copy a tile of instances row by row to the stack, where rows lie an odd number of
 * lines apart.
 */
final class Rows {
  static final int LINE_BYTES = 64;
  private static final int PAGE_BYTES = 4096;

  /** Up to so many rows in one set cost less than copying them. */
  private static final int ROWS_PER_SET = 16;

  private static final int MOST_LINES_PER_ROW = 8;
  private static final int FEWEST_LINES_PER_ROW = 2;

  /**
   * When and how to tile.
   *
   * @param period a batch is tiled if its size is a multiple of this, which {@code size} divides
   * @param size the number of instances in a tile
   * @param pitch the distance between a tile's rows
   */
  record Tile(int period, int size, int pitch) {}

  /** Rows that follow each other. */
  record Run(int first, int length) {
    /** Where it starts in an array, in C. */
    String in(String array, String stride) {
      return array + (first == 0 ? "" : " + " + first + " * " + stride);
    }
  }

  private final Batch batch;
  private final Map<Node, BitSet> touched = new HashMap<>();

  Rows(Batch batch) {
    this.batch = batch;
    for (BufferParameter array : batch.lanes().parameters()) {
      touched.put(array.buffer(), new BitSet());
    }
    Memory memory = new Memory(batch.lanes().graph());
    for (Node node : batch.lanes().graph().nodes()) {
      if (node.op() == Plain.LOAD || node.op() == Plain.STORE) {
        Objects.requireNonNull(touched.get(memory.root(node)))
            .set(memory.offset(node).orElseThrow() / batch.width());
      }
    }
  }

  int count(BufferParameter array) {
    return array.buffer().type().size() / batch.width();
  }

  /** The rows that the kernel reads or writes. */
  BitSet touched(BufferParameter array) {
    return Objects.requireNonNull(touched.get(array.buffer()));
  }

  /** The touched rows. */
  List<Run> runs(BufferParameter array) {
    BitSet rows = touched(array);
    List<Run> runs = new ArrayList<>();
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(rows.nextClearBit(row))) {
      runs.add(new Run(row, rows.nextClearBit(row) - row));
    }
    return runs;
  }

  /** Whether a copy must start as the array is. An instance that fails keeps its old outputs. */
  boolean isRead(BufferParameter array) {
    return !array.role().isOnlyWritten()
        || (array.role() == Role.OUTPUT && batch.instance().statusSlot().isPresent());
  }

  /** How many rows are touched in all. */
  int competing() {
    return batch.unshared().stream().mapToInt(array -> touched(array).cardinality()).sum();
  }

  /** The size of the largest numbers in them. */
  int numberBytes() {
    return batch.unshared().stream()
        .mapToInt(array -> array.buffer().dtype().bytes())
        .max()
        .orElse(1);
  }

  /** The size of the copies of all arrays that are touched, for so many instances. */
  long copyBytes(int instances) {
    long bytes = 0;
    for (BufferParameter array : batch.unshared()) {
      bytes += touched(array).isEmpty() ? 0 : (long) count(array) * array.buffer().dtype().bytes();
    }
    return bytes * instances;
  }

  /** Empty if the rows are too few to compete, or too many for so many bytes of stack. */
  Optional<Tile> tile(long room) {
    int competing = competing();
    int numberBytes = numberBytes();
    int perLine = LINE_BYTES / numberBytes;
    int lines = MOST_LINES_PER_ROW;
    while (lines > 0 && copyBytes((lines + 1) * perLine) > room) {
      lines /= 2;
    }
    // The smallest tile may go without the line between its rows.
    int pitch = lines < FEWEST_LINES_PER_ROW ? FEWEST_LINES_PER_ROW : lines + 1;
    lines = Math.max(lines, FEWEST_LINES_PER_ROW);
    if (competing <= ROWS_PER_SET || copyBytes(pitch * perLine) > room) {
      return Optional.empty();
    }
    int period = competing > 2 * ROWS_PER_SET ? PAGE_BYTES / 2 : PAGE_BYTES;
    return Optional.of(new Tile(period / numberBytes, lines * perLine, pitch * perLine));
  }
}
