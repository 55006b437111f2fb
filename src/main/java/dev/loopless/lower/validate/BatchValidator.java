package dev.loopless.lower.validate;

import dev.loopless.uir.Batch;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Checks that each lane of a batch computes what the kernel for one instance does. */
public final class BatchValidator {
  private BatchValidator() {}

  /**
   * Runs the setup and then the lanes, with another point in each lane.
   *
   * @throws Miscompilation naming a result that would be wrong
   */
  public static void check(Batch batch) {
    List<BufferParameter> parameters = batch.instance().parameters();
    int width = batch.width();
    List<long[]> forSetup = new ArrayList<>();
    List<long[]> forLanes = new ArrayList<>();
    long[][] wide = new long[parameters.size()][];
    for (int slot = 0; slot < wide.length; slot++) {
      boolean shared = batch.shared().contains(slot);
      wide[slot] = filled(parameters.get(slot), slot, shared ? 1 : width);
      (shared ? forSetup : forLanes).add(wide[slot]);
    }
    List<BufferParameter> all = batch.setup().parameters();
    for (BufferParameter table : all.subList(forSetup.size(), all.size())) {
      long[] cells = filled(table, -1, 1);
      forSetup.add(cells);
      forLanes.add(cells);
    }
    long[][][] instances = new long[width][][];
    for (int lane = 0; lane < width; lane++) {
      instances[lane] = instance(batch, wide, lane);
      UirValues.run(batch.instance(), Map.of(), instances[lane]);
    }
    UirValues.run(batch.setup(), Map.of(), forSetup.toArray(new long[0][]));
    UirValues.run(batch.lanes(), Map.of(), forLanes.toArray(new long[0][]));
    for (int lane = 0; lane < width; lane++) {
      compare(batch.instance(), instances[lane], instance(batch, wide, lane));
    }
  }

  private static long[] filled(BufferParameter parameter, int slot, int instances) {
    long[] cells = new long[parameter.buffer().type().size() * instances];
    for (int cell = 0; cell < cells.length; cell++) {
      cells[cell] =
          parameter.role().isOnlyWritten() ? Validator.UNWRITTEN : Field.arbitrary(slot, cell);
    }
    return cells;
  }

  /** A copy of the buffers of the instance in one lane. */
  private static long[][] instance(Batch batch, long[][] wide, int lane) {
    long[][] buffers = new long[wide.length][];
    for (int slot = 0; slot < wide.length; slot++) {
      boolean shared = batch.shared().contains(slot);
      buffers[slot] = new long[wide[slot].length / (shared ? 1 : batch.width())];
      for (int cell = 0; cell < buffers[slot].length; cell++) {
        buffers[slot][cell] = wide[slot][shared ? cell : cell * batch.width() + lane];
      }
    }
    return buffers;
  }

  private static void compare(UirFunction kernel, long[][] expected, long[][] actual) {
    for (int slot = 0; slot < expected.length; slot++) {
      if (!Arrays.equals(expected[slot], actual[slot])) {
        throw new Miscompilation(
            kernel.name(),
            kernel.target(),
            kernel.parameters().get(slot).name(),
            "making a batch of it");
      }
    }
  }
}
