package dev.loopless.lower.block;

/**
 * The entries that one vector holds, row after row. Mostly they are part of one column. The few
 * rows that are left at the foot of a matrix fill a vector by taking several columns.
 */
record Slice(Run rows, Run cols) {
  int width() {
    return rows.width() * cols.width();
  }

  int row(int lane) {
    return rows.start() + lane / cols.width();
  }

  int col(int lane) {
    return cols.start() + lane % cols.width();
  }

  /** Equal for slices that take the same vector from a left factor. */
  Slice leftShare() {
    return new Slice(rows, new Run(0, cols.width()));
  }
}
