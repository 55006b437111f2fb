package dev.loopless.c.schedule;

import dev.loopless.uir.Memory.Address;
import dev.loopless.uir.Node;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Orders the accesses that may touch the same cell, and no others. Within one memory they follow
 * its versions. An output may be the very same array as an input of its type, so its stores also
 * follow the loads of all such inputs at the same offsets. They follow the store of a status too,
 * which may call them off.
 */
final class MemoryOrder {
  /** Memory with a wider access, or a run-time offset, counts as one cell to keep this linear. */
  private static final int WIDEST_TRACKED = 64;

  private final Dataflow flow;
  private final Set<Type> untracked = new HashSet<>();
  private final Map<Node, Map<Integer, Cell>> memories = new HashMap<>();
  private final Map<Type, Map<Integer, Cell>> inputs = new HashMap<>();

  private record Access(Step step, Address address, int count) {
    Type memoryType() {
      return address.memory().type();
    }
  }

  /** The last store into a cell, and the loads since. */
  private static final class Cell {
    @Nullable Step store;
    final List<Step> loads = new ArrayList<>(1);
  }

  private MemoryOrder(Dataflow flow) {
    this.flow = flow;
  }

  static void impose(List<Step> steps, Dataflow flow) {
    MemoryOrder order = new MemoryOrder(flow);
    List<Access> accesses = new ArrayList<>();
    for (Step step : steps) {
      Node view = flow.accessedView(step.node());
      if (view != null) {
        Access access = new Access(step, flow.address(view), view.type().count());
        accesses.add(access);
        if (access.count > WIDEST_TRACKED || access.address.variable() != null) {
          order.untracked.add(access.memoryType());
        }
      }
    }
    accesses.sort((a, b) -> Long.compare(order.time(a), order.time(b)));
    for (Access access : accesses) {
      order.add(access);
    }
    for (Access status : accesses) {
      if (order.role(status) == Role.STATUS) {
        accesses.stream()
            .filter(access -> order.role(access) == Role.OUTPUT)
            .forEach(store -> store.step.mustFollow(status.step));
      }
    }
  }

  /** Inputs come first; then version by version, its loads before the store that replaces it. */
  private long time(Access access) {
    return role(access) == Role.INPUT
        ? -1
        : 2L * access.address.version().id() + (access.step.isStore() ? 1 : 0);
  }

  private Role role(Access access) {
    return flow.role(access.address.memory());
  }

  private void add(Access access) {
    boolean whole = untracked.contains(access.memoryType());
    int first = whole ? 0 : access.address.offset();
    int end = whole ? 1 : first + access.count;
    Step step = access.step;
    for (int offset = first; offset < end; offset++) {
      if (role(access) == Role.INPUT) {
        cell(inputs, access.memoryType(), offset).loads.add(step);
        continue;
      }
      Cell cell = cell(memories, access.address.memory(), offset);
      if (cell.store != null) {
        step.mustFollow(cell.store);
      } else if (step.isStore() && role(access) == Role.OUTPUT) {
        cell.loads.addAll(cell(inputs, access.memoryType(), offset).loads);
      }
      if (step.isStore()) {
        for (Step load : cell.loads) {
          step.mustFollow(load);
        }
        cell.loads.clear();
        cell.store = step;
      } else {
        cell.loads.add(step);
      }
    }
  }

  private static <K> Cell cell(Map<K, Map<Integer, Cell>> tables, K key, int offset) {
    return tables
        .computeIfAbsent(key, k -> new HashMap<>())
        .computeIfAbsent(offset, k -> new Cell());
  }
}
