package dev.loopless.lower.roll;

import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Datum.Cell;

/** Where one entry of a matrix is kept. */
record Spot(Area area, int offset) {
  Cell cell() {
    return area.at(offset);
  }
}
