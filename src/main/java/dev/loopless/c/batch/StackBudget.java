package dev.loopless.c.batch;

import dev.loopless.c.schedule.Schedule;
import dev.loopless.uir.Batch;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;

/** What a batch may put on the stack, so that it runs in a thread that has 64 KB. */
public final class StackBudget {
  /** The rest is for the thread's own data, the caller, the dynamic linker, libm and OpenMP. */
  private static final long BYTES = 52 * 1024;

  private static final long MOST_TABLE_BYTES = BYTES / 2;
  private static final long ADDRESS_BYTES = 2048;

  private StackBudget() {}

  /** Whether the lanes' spills fit. If not, those of fewer lanes may. */
  public static boolean holdsLanes(Batch batch) {
    return !holdsTables(batch) || roomForCopies(batch) >= 0;
  }

  static boolean holdsTables(Batch batch) {
    return tableBytes(batch) <= MOST_TABLE_BYTES;
  }

  /** The bytes that the tables and the lanes' spills leave. */
  static long roomForCopies(Batch batch) {
    return BYTES - tableBytes(batch) - frameBytes(batch);
  }

  private static long tableBytes(Batch batch) {
    return batch.tables().stream().mapToLong(table -> table.buffer().type().bytes()).sum();
  }

  /**
   * Compilers spill a little more than the model does. clang also spills the offsets of rows, which
   * all arrays share, and some of the addresses that it makes of them.
   */
  private static long frameBytes(Batch batch) {
    long rows = 0;
    for (BufferParameter array : batch.unshared()) {
      rows = Math.max(rows, array.buffer().type().size() / batch.width());
    }
    long frames = 0;
    for (UirFunction function : batch.lanes().withCallees()) {
      Schedule schedule = Schedule.of(function);
      frames += schedule.spills().stackBytes() + schedule.flow().argumentBytes();
    }
    return frames * 5 / 4 + rows * Long.BYTES + ADDRESS_BYTES;
  }
}
