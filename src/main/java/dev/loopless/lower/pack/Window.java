package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Formula;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vector's worth of an input's cells. It lies wholly inside the array, so no load needs a mask.
 *
 * @param serves a bit for each lane of the pack that it supplies
 */
public record Window(int input, int offset, int width, int serves) {
  /** The lane of this window that holds an entry, by preference the wanted one; or -1. */
  public int laneOf(Formula.Load load, int wanted) {
    int direct = load.offset() - offset;
    int mirrored = load.mirrorOffset() - offset;
    if (load.input() != input) {
      return -1;
    }
    if (mirrored >= 0
        && mirrored < width
        && (mirrored == wanted || direct < 0 || direct >= width)) {
      return mirrored;
    }
    return direct >= 0 && direct < width ? direct : -1;
  }

  /**
   * The windows for the input entries among some lanes. Entries that lie side by side get a window
   * in which they need not move. Scattered ones get the array's own aligned windows, which the
   * neighbouring packs of a transpose share. An entry of an array narrower than any vector gets
   * none.
   */
  static List<Window> cover(Lanes lanes, List<Integer> inputSizes, Machine machine) {
    List<Window> windows = new ArrayList<>(1);
    int left = lanes.used();
    for (int lane = 0; lane < lanes.width(); lane++) {
      Formula.Load load = load(lanes, lane, left);
      int size = load == null ? 0 : inputSizes.get(load.input());
      if (load == null || size < machine.block()) {
        continue;
      }
      int width = Math.min(lanes.width(), Integer.highestOneBit(size));
      int[] offsets = {
        load.offset() - lane % width,
        load.mirrorOffset() - lane % width,
        load.offset() / width * width,
        load.offset()
      };
      Window best = null;
      for (int offset : offsets) {
        Window window =
            new Window(load.input(), Math.max(0, Math.min(offset, size - width)), width, 0)
                .serving(lanes, left);
        if (best == null || Integer.bitCount(window.serves) > Integer.bitCount(best.serves)) {
          best = window;
        }
      }
      if (best == null || Integer.bitCount(best.serves) * 2 < Math.min(4, width + 1)) {
        best = new Window(load.input(), Math.min(offsets[2], size - width), width, 1 << lane);
      }
      windows.add(best);
      left &= ~best.serves;
    }
    return windows;
  }

  private Window serving(Lanes lanes, int wanted) {
    int found = 0;
    for (int lane = 0; lane < lanes.width(); lane++) {
      Formula.Load load = load(lanes, lane, wanted);
      found |= load != null && laneOf(load, lane) >= 0 ? 1 << lane : 0;
    }
    return new Window(input, offset, width, found);
  }

  /** Whether some entry is not yet in the lane that wants it. */
  boolean needsMoving(Lanes lanes) {
    for (int lane = 0; lane < lanes.width(); lane++) {
      Formula.Load load = load(lanes, lane, serves);
      if (load != null && laneOf(load, lane) != lane) {
        return true;
      }
    }
    return width < lanes.width();
  }

  private static Formula.@Nullable Load load(Lanes lanes, int lane, int among) {
    return (among >> lane & 1) != 0 && lanes.get(lane).formula() instanceof Formula.Load load
        ? load
        : null;
  }
}
