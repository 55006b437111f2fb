package dev.loopless.lower.block;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The vectors of a matrix that one block holds in registers. */
record Cut(List<Slice> slices) {
  /** One vector. Its panel is the rows that its lanes hold. */
  record Slice(Run panel, int col) {}

  List<Run> panels() {
    return slices.stream().map(Slice::panel).distinct().toList();
  }

  int[] cols() {
    return slices.stream().mapToInt(Slice::col).distinct().sorted().toArray();
  }

  /** The rows of its panels, end to end. Two panels that overlap both list the rows they share. */
  int[] rows() {
    return panels().stream().flatMapToInt(Run::cells).toArray();
  }

  /** The same vectors in the small matrix that has only its {@link #rows} and {@link #cols}. */
  Cut closedUp() {
    List<Run> panels = panels();
    List<Run> moved = new ArrayList<>();
    int top = 0;
    for (Run panel : panels) {
      moved.add(new Run(top, panel.width()));
      top += panel.width();
    }
    List<Integer> cols = IntStream.of(cols()).boxed().toList();
    List<Slice> closed = new ArrayList<>();
    for (Slice slice : slices) {
      closed.add(new Slice(moved.get(panels.indexOf(slice.panel)), cols.indexOf(slice.col)));
    }
    return new Cut(closed);
  }

  /** Those of a product: its totals, one factor's share of a term, and one piece of the other's. */
  int registers() {
    return slices.size() + Math.min(panels().size(), cols().length) + 1;
  }
}
