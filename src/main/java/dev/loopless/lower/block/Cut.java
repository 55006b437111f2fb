package dev.loopless.lower.block;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The vectors of a matrix that one block holds in registers. */
record Cut(List<Slice> slices) {
  int[] rows() {
    return covered(Slice::rows);
  }

  int[] cols() {
    return covered(Slice::cols);
  }

  private int[] covered(Function<Slice, Run> side) {
    return slices.stream()
        .map(side)
        .distinct()
        .flatMapToInt(Run::cells)
        .distinct()
        .sorted()
        .toArray();
  }

  /** The same vectors in the small matrix that has only its {@link #rows} and {@link #cols}. */
  Cut closedUp() {
    int[] rows = rows();
    int[] cols = cols();
    return new Cut(
        slices.stream()
            .map(slice -> new Slice(among(rows, slice.rows()), among(cols, slice.cols())))
            .toList());
  }

  private static Run among(int[] all, Run run) {
    return new Run(Arrays.binarySearch(all, run.start()), run.width());
  }

  /** How many vectors each term of a product takes from the left factor. */
  int leftVectors() {
    return (int) slices.stream().map(Slice::leftShare).distinct().count();
  }

  int rightVectors() {
    return (int) slices.stream().map(Slice::cols).distinct().count();
  }

  /** Those of a product: its totals, one factor's vectors for a term, and one of the other's. */
  int registers() {
    return slices.size() + Math.min(leftVectors(), rightVectors()) + 1;
  }
}
