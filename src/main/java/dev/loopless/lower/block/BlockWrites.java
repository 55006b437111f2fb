package dev.loopless.lower.block;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.block.Block.Total;
import dev.loopless.lower.block.Block.Write;
import dev.loopless.lower.pack.Machine;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Covers the cells that a block fills with stores. All lie in one array. */
final class BlockWrites {
  /** The stores that lie where the block's vectors do. */
  final List<Write> direct = new ArrayList<>();

  /** The others: mirror images, transposes, and the ends of columns. */
  final List<Write> rearranged = new ArrayList<>();

  private final Map<Integer, Total> contents = new HashMap<>();
  private final BitSet unwritten = new BitSet();
  private @Nullable Area area;

  /** Each entry goes to its spot in each of the targets. */
  BlockWrites(Cut cut, List<Grid> targets, Machine machine) {
    List<Slice> slices = cut.slices();
    for (Grid target : targets) {
      for (int index = 0; index < slices.size(); index++) {
        for (int lane = 0; lane < slices.get(index).width(); lane++) {
          Spot spot = spot(target, slices.get(index), lane);
          if (spot != null) {
            area = spot.area();
            contents.putIfAbsent(spot.offset(), new Total(index, lane));
            unwritten.set(spot.offset());
          }
        }
      }
    }
    for (int index = 0; index < slices.size(); index++) {
      for (Grid target : targets) {
        if (writeDirectly(target, slices.get(index), index)) {
          break;
        }
      }
    }
    for (Run run : Run.cover(unwritten, machine)) {
      rearranged.add(
          new Write(
              new Spot(requireNonNull(area), run.start()),
              run.cells().mapToObj(cell -> requireNonNull(contents.get(cell))).toList()));
    }
  }

  /** A lane that is not wanted, as below a diagonal, is filled with what belongs in its cell. */
  private boolean writeDirectly(Grid target, Slice slice, int index) {
    int width = slice.width();
    Spot start = null;
    for (int lane = 0; lane < width; lane++) {
      Spot spot = spot(target, slice, lane);
      if (spot != null && start != null && spot.offset() != start.offset() + lane) {
        return false;
      }
      start = spot == null ? start : new Spot(spot.area(), spot.offset() - lane);
    }
    List<Total> lanes = new ArrayList<>();
    for (int lane = 0; lane < width; lane++) {
      Total other = contents.get(requireNonNull(start).offset() + lane);
      if (other == null) {
        return false;
      }
      lanes.add(spot(target, slice, lane) == null ? other : new Total(index, lane));
    }
    direct.add(new Write(requireNonNull(start), lanes));
    unwritten.clear(start.offset(), start.offset() + width);
    return true;
  }

  private static @Nullable Spot spot(Grid target, Slice slice, int lane) {
    return target.at(slice.row(lane), slice.col(lane));
  }
}
