package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Scalar;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;

/** An operand: lanes to be gathered from wherever their scalars live. One lane is a scalar. */
public final class Pack extends Demand {
  private final Lanes lanes;
  private final Scalar first;
  private final List<Window> windows;
  private final boolean uniform;
  private final boolean windowsMove;

  /** A bit for each lane whose scalar is computed, and so moves with the plan. */
  private final int computed;

  /** Constant vectors and inputs too small for a window: each is blended in. */
  private final int extras;

  private final int fixedCost;

  Pack(Lanes lanes, List<Integer> inputSizes, Machine machine) {
    this.lanes = lanes;
    first = lanes.first();
    uniform = lanes.isUniform();
    windows =
        uniform || first.dtype() == DType.BOOL
            ? List.of()
            : Window.cover(lanes, inputSizes, machine);
    int served = 0;
    boolean move = false;
    for (Window window : windows) {
      served |= window.serves();
      move |= window.needsMoving(lanes);
    }
    int constants = 0;
    int computedLanes = 0;
    for (int lane = 0; lane < lanes.width(); lane++) {
      if (lanes.isUsed(lane)) {
        constants |= lanes.get(lane).isConstant() ? 1 << lane : 0;
        computedLanes |= lanes.get(lane).isComputed() ? 1 << lane : 0;
      }
    }
    windowsMove = move;
    computed = computedLanes;
    int lone = Integer.bitCount(lanes.used() & ~(served | constants | computed));
    lone = uniform ? Math.min(1, lone) : lone;
    extras = lone + (constants == 0 ? 0 : 1);
    // The windows of a transpose are shared by its neighbours, so most of their cost is too.
    int loads = lone + Math.min(windows.size(), 2 + windows.size() / 4);
    fixedCost =
        loads * Machine.LOAD
            + (constants == 0 ? 0 : Machine.CONSTANT)
            + ((lanes.negated() & ~constants) == 0 ? 0 : Machine.OPERATION);
  }

  public Lanes lanes() {
    return lanes;
  }

  public List<Window> windows() {
    return windows;
  }

  public int width() {
    return lanes.width();
  }

  @Override
  List<Scalar> wanted() {
    List<Scalar> wanted = new ArrayList<>(Integer.bitCount(computed));
    for (int rest = computed; rest != 0; rest &= rest - 1) {
      wanted.add(lanes.get(Integer.numberOfTrailingZeros(rest)));
    }
    return wanted;
  }

  @Override
  int cost(Homes homes) {
    Machine machine = homes.machine();
    if (!uniform) {
      return fixedCost + gatherCost(homes);
    }
    if (computed == 0) {
      return fixedCost;
    }
    boolean inTile = homes.tile(first) != null;
    if (width() == 1) {
      return fixedCost + (inTile ? machine.extract(homes.lane(first)) : 0);
    }
    return fixedCost + (inTile ? machine.shuffle(false, width()) : Machine.OPERATION);
  }

  private int gatherCost(Homes homes) {
    Machine machine = homes.machine();
    int vectors = windows.size();
    int scalars = 0;
    boolean moves = windowsMove;
    for (int rest = computed; rest != 0; rest &= rest - 1) {
      int lane = Integer.numberOfTrailingZeros(rest);
      Tile tile = homes.tile(lanes.get(lane));
      moves |= tile != null && (homes.lane(lanes.get(lane)) != lane || tile.width() < width());
      if (isNewSource(lane, homes)) {
        vectors += tile == null ? 0 : 1;
        scalars += tile == null ? 1 : 0;
      }
    }
    if (first.dtype() == DType.BOOL) {
      return vectors == 1 && scalars + extras == 0 && !moves ? 0 : 3 * Machine.OPERATION * width();
    }
    int blended = scalars + extras - (vectors == 0 ? 1 : 0);
    int cost = scalars * Machine.CONSTANT + blended * machine.blend();
    if (!moves) {
      return cost + Math.max(0, vectors - 1) * machine.blend();
    }
    if (vectors <= 2) {
      return cost + machine.shuffle(vectors == 2, width());
    }
    // Neighbouring packs share the early stages of a transpose, which leaves about log2 steps each.
    int stages = 32 - Integer.numberOfLeadingZeros(vectors - 1);
    return cost + stages * machine.simpleShuffle() + vectors * 3;
  }

  private boolean isNewSource(int lane, Homes homes) {
    Scalar scalar = lanes.get(lane);
    Tile tile = homes.tile(scalar);
    for (int rest = computed & (1 << lane) - 1; rest != 0; ) {
      int earlier = 31 - Integer.numberOfLeadingZeros(rest);
      Scalar other = lanes.get(earlier);
      if (tile == null ? other.equals(scalar) : homes.tile(other) == tile) {
        return false;
      }
      rest ^= 1 << earlier;
    }
    return true;
  }
}
