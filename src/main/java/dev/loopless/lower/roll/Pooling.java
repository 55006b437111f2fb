package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.scalar.DType;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Lays a function's many arrays out in a few. */
final class Pooling {
  /** An array of the stack, with the first and the last statement that mention it. */
  private static final class Life {
    final Area area;
    final int first;
    int last;
    int start;

    Life(Area area, int first) {
      this.area = area;
      this.first = first;
    }

    int end() {
      return start + area.size();
    }
  }

  /** Tables that can be laid end to end. */
  private record Pool(DType dtype, int cellBytes) {}

  private Pooling() {}

  /**
   * One array for each dtype, in which those that are never needed at once share their room.
   *
   * @param alignment the cells that each start is a multiple of
   */
  static List<Action> scratch(List<Action> body, int alignment) {
    Map<Area, Life> lives = new LinkedHashMap<>();
    for (int index = 0; index < body.size(); index++) {
      int now = index;
      body.get(index)
          .forEachCell(
              cell -> {
                if (cell.area().kind() == Area.Kind.SCRATCH) {
                  lives.computeIfAbsent(cell.area(), area -> new Life(area, now)).last = now;
                }
              });
    }
    Map<Area, Spot> moved = new HashMap<>();
    for (DType dtype : DType.values()) {
      List<Life> alike =
          lives.values().stream().filter(life -> life.area.dtype() == dtype).toList();
      Area all = Area.scratch(dtype, place(alike, body.size(), alignment));
      alike.forEach(life -> moved.put(life.area, new Spot(all, life.start)));
    }
    return move(body, moved);
  }

  /** The largest first, each in the lowest gap that its contemporaries leave. Gives the size. */
  private static int place(List<Life> lives, int statements, int alignment) {
    List<BitSet> taken =
        Stream.generate(BitSet::new).limit(lives.isEmpty() ? 0 : statements).toList();
    int size = 0;
    for (Life life :
        lives.stream().sorted(Comparator.comparingInt(each -> -each.area.size())).toList()) {
      BitSet busy = new BitSet();
      taken.subList(life.first, life.last + 1).forEach(busy::or);
      for (int next = busy.nextSetBit(0);
          next >= 0 && next < life.end();
          next = busy.nextSetBit(life.start)) {
        life.start = (busy.nextClearBit(next) + alignment - 1) / alignment * alignment;
      }
      taken.subList(life.first, life.last + 1).forEach(cells -> cells.set(life.start, life.end()));
      size = Math.max(size, life.end());
    }
    return size;
  }

  /** One table for each C type, which holds equal tables once. */
  static List<Action> tables(List<Action> body) {
    Set<Area> tables = new LinkedHashSet<>();
    body.forEach(action -> action.forEachCell(cell -> tables.add(cell.area())));
    Map<Pool, List<Area>> pools = new LinkedHashMap<>();
    for (Area table : tables) {
      if (table.kind() == Area.Kind.TABLE) {
        pools
            .computeIfAbsent(
                new Pool(table.dtype(), table.cellBytes()), unused -> new ArrayList<>())
            .add(table);
      }
    }
    Map<Area, Spot> moved = new HashMap<>();
    pools.forEach(
        (pool, members) -> {
          List<Long> data = new ArrayList<>();
          Map<List<Long>, Integer> starts = new HashMap<>();
          for (Area table : members) {
            if (starts.putIfAbsent(table.data(), data.size()) == null) {
              data.addAll(table.data());
            }
          }
          Area all = Area.table(pool.dtype, data);
          members.forEach(
              table -> moved.put(table, new Spot(all, requireNonNull(starts.get(table.data())))));
        });
    return move(body, moved);
  }

  private static List<Action> move(List<Action> body, Map<Area, Spot> moved) {
    return Action.mapCells(
        body,
        cell -> {
          Spot start = moved.get(cell.area());
          return start == null ? cell : start.area().at(cell.offset().plus(start.offset()));
        });
  }
}
