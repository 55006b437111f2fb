package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Scalar;
import org.jspecify.annotations.Nullable;

/** Where each computed scalar lives: in a lane of a tile, or by itself. */
public final class Homes {
  private final @Nullable Tile[] tiles;
  private final int[] lanes;
  private final Machine machine;

  Homes(Machine machine, int scalars) {
    this.machine = machine;
    tiles = new Tile[scalars];
    lanes = new int[scalars];
  }

  Machine machine() {
    return machine;
  }

  public @Nullable Tile tile(Scalar scalar) {
    return tiles[scalar.id()];
  }

  public int lane(Scalar scalar) {
    return lanes[scalar.id()];
  }

  void adopt(Tiling tiling) {
    for (Scalar scalar : tiling.scalars()) {
      tiles[scalar.id()] = null;
    }
    for (Tile tile : tiling.tiles()) {
      Lanes members = tile.members();
      for (int lane = 0; lane < members.width(); lane++) {
        if (members.isUsed(lane)) {
          tiles[members.get(lane).id()] = tile;
          lanes[members.get(lane).id()] = lane;
        }
      }
    }
  }
}
