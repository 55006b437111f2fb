package dev.loopless.c.schedule;

import dev.loopless.uir.Memory.Address;
import dev.loopless.uir.Node;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds back the stores to neighbouring cells of an output until the last of them is due. A C
 * compiler can then turn them, and the look-alike work behind them, into vector instructions of
 * whatever processor it compiles for. With a load between two of them it may not, since the load
 * might read what the first has written.
 */
final class StoreRuns {
  /** An output that does not fit in the registers is stored a cache line at a time. */
  private static final int LINE_BITS = 512;

  private final Dataflow flow;
  private final int registers;

  private record Run(int memory, int index) {}

  private StoreRuns(Dataflow flow, int registers) {
    this.flow = flow;
    this.registers = registers;
  }

  static List<Step> gather(List<Step> order, Dataflow flow, int registers) {
    return new StoreRuns(flow, registers).gather(order);
  }

  private List<Step> gather(List<Step> order) {
    Map<Run, List<Step>> runs = new HashMap<>();
    for (Step step : order) {
      Run run = run(step);
      if (run != null) {
        runs.computeIfAbsent(run, key -> new ArrayList<>()).add(step);
      }
    }
    List<Step> gathered = new ArrayList<>();
    for (Step step : order) {
      List<Step> stores = runs.get(run(step));
      if (stores == null) {
        gathered.add(step);
      } else if (stores.get(stores.size() - 1).equals(step)) {
        stores.stream()
            .sorted(Comparator.comparingInt(store -> address(store).offset()))
            .forEach(gathered::add);
      }
    }
    return gathered;
  }

  /** Null unless the step is a store that nothing waits for, and so may come at any later time. */
  private @Nullable Run run(Step step) {
    if (!step.isStore() || !step.later.isEmpty()) {
      return null;
    }
    Address address = address(step);
    Node memory = address.memory();
    int cells = memory.type().size() <= registers ? registers : LINE_BITS / memory.dtype().bits();
    return flow.role(memory) == Role.OUTPUT ? new Run(memory.id(), address.offset() / cells) : null;
  }

  private Address address(Step store) {
    return flow.address(store.node());
  }
}
