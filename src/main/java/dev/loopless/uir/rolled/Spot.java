package dev.loopless.uir.rolled;

import dev.loopless.uir.rolled.Datum.Cell;

/** Where one entry of a matrix is kept. */
public record Spot(Area area, int offset) {
  public Cell cell() {
    return area.at(offset);
  }

  /** Whether it stands for a number that is written into the code. */
  public boolean isLiteral() {
    return area.kind() == Area.Kind.TABLE && area.size() == 1;
  }
}
