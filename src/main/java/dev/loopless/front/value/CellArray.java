package dev.loopless.front.value;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A persistent array in which changing one cell takes constant time (Baker's trick). The newest
 * version owns the array, and each older one records how it differs from the next. Reading an old
 * version reverses those links, so that it owns the array in turn.
 */
final class CellArray {
  private final Cell[] array;
  private @Nullable CellArray next;
  private int index;
  private Cell differing = Cell.Structural.ZERO;

  CellArray(Cell[] array) {
    this.array = array;
  }

  Cell get(int at) {
    takeOwnership();
    return array[at];
  }

  CellArray with(int at, Cell cell) {
    takeOwnership();
    CellArray newer = new CellArray(array);
    handOver(newer, at, cell);
    return newer;
  }

  private void handOver(CellArray owner, int at, Cell cell) {
    next = owner;
    index = at;
    differing = array[at];
    array[at] = cell;
    owner.next = null;
  }

  private void takeOwnership() {
    if (next == null) {
      return;
    }
    List<CellArray> path = new ArrayList<>();
    for (CellArray version = this; version != null; version = version.next) {
      path.add(version);
    }
    for (int at = path.size() - 1; at > 0; at--) {
      CellArray older = path.get(at - 1);
      path.get(at).handOver(older, older.index, older.differing);
    }
  }
}
