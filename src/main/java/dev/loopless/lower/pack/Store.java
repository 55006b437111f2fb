package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Scalar;
import java.util.ArrayList;
import java.util.List;

/** Some cells of an output, stored as one vector or, if that costs less, in smaller parts. */
public final class Store extends Demand {
  private final int output;
  private final int offset;
  private final Pack pack;
  private final List<Store> parts = new ArrayList<>();

  private Store(int output, List<Scalar> cells, int offset, int width, Packs packs, int block) {
    this.output = output;
    this.offset = offset;
    if (width == 1) {
      pack = packs.of(cells.get(offset));
      return;
    }
    Lanes lanes = new Lanes(width);
    for (int lane = 0; lane < width; lane++) {
      lanes.set(lane, cells.get(offset + lane), false);
    }
    pack = packs.of(lanes);
    int part = width > block ? width / 2 : 1;
    for (int at = 0; at < width; at += part) {
      parts.add(new Store(output, cells, offset + at, part, packs, block));
    }
  }

  /** Covers the outputs with the widest vectors that fit, so that no store needs a mask. */
  static List<Store> cover(List<List<Scalar>> outputs, int widest, Packs packs, Machine machine) {
    List<Store> stores = new ArrayList<>();
    for (int output = 0; output < outputs.size(); output++) {
      List<Scalar> cells = outputs.get(output);
      for (int offset = 0; offset < cells.size(); ) {
        int width = Math.min(widest, Integer.highestOneBit(cells.size() - offset));
        if (width < machine.block() || !cells.get(offset).dtype().isFloat()) {
          width = 1;
        }
        stores.add(new Store(output, cells, offset, width, packs, machine.block()));
        offset += width;
      }
    }
    return stores;
  }

  public int output() {
    return output;
  }

  public int offset() {
    return offset;
  }

  public Pack pack() {
    return pack;
  }

  @Override
  List<Scalar> wanted() {
    return pack.wanted();
  }

  /** The search asks often, so this weighs only the two extremes: one vector, or all scalars. */
  @Override
  int cost(Homes homes) {
    int whole = whole(homes);
    return whole <= pack.width() * Machine.STORE ? whole : Math.min(whole, asScalars(homes));
  }

  private int whole(Homes homes) {
    return pack.cost(homes) + Machine.STORE;
  }

  private int asScalars(Homes homes) {
    int cost = parts.isEmpty() ? whole(homes) : 0;
    for (int index = 0; index < parts.size(); index++) {
      cost += parts.get(index).asScalars(homes);
    }
    return cost;
  }

  /** Adds the stores that are really made, and gives their cost. */
  int choose(Homes homes, List<Store> chosen) {
    int before = chosen.size();
    int split = 0;
    for (Store part : parts) {
      split += part.choose(homes, chosen);
    }
    if (!parts.isEmpty() && split < whole(homes)) {
      return split;
    }
    chosen.subList(before, chosen.size()).clear();
    chosen.add(this);
    return whole(homes);
  }
}
