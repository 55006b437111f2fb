package dev.loopless.uir.rolled;

import dev.loopless.uir.rolled.Datum.Cell;

/** Where one entry of a matrix is kept. */
public record Spot(Area area, int offset) {
  public Cell cell() {
    return area.at(offset);
  }
}
