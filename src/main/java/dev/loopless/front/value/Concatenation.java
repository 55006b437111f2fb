package dev.loopless.front.value;

import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.List;

/** Joins blocks into one matrix, of the narrowest dtype that holds them all. */
public final class Concatenation {
  private Concatenation() {}

  /** Scalars, by columns. */
  public static Matrix scalars(Algebra algebra, List<Matrix> scalars, Shape shape) {
    DType dtype = scalars.isEmpty() ? DType.I64 : algebra.common(scalars);
    return algebra
        .table(shape, dtype, at -> algebra.cast(scalars.get(at), dtype).cell(0))
        .newArray();
  }

  public static long width(List<Matrix> row) {
    return row.stream().mapToLong(block -> block.shape().cols()).sum();
  }

  /** Rows of blocks, each of which must have {@code width} columns in all. */
  public static Matrix join(Algebra algebra, List<List<Matrix>> grid, long width) {
    grid.forEach(row -> requireOneHeight(algebra, row));
    long height = 0;
    for (List<Matrix> row : grid) {
      if (width(row) != width) {
        throw algebra.error(
            "cannot stack a "
                + row.get(0).shape().rows()
                + "×"
                + width(row)
                + " block with rows of "
                + width
                + (width == 1 ? " column" : " columns"),
            "inside brackets a space parts entries: [a -b] has two, and [a - b] has one");
      }
      height += row.get(0).shape().rows();
    }
    Shape shape = algebra.shape(height, width);
    DType dtype = algebra.common(grid.stream().flatMap(List::stream).toList());
    Cell[] cells = new Cell[shape.size()];
    int top = 0;
    for (List<Matrix> row : grid) {
      int left = 0;
      for (Matrix narrow : row) {
        Matrix block = algebra.cast(narrow, dtype);
        for (int at = 0; at < block.size(); at++) {
          cells[shape.entry(top + block.shape().row(at), left + block.shape().col(at))] =
              block.cell(at);
        }
        left += block.shape().cols();
      }
      top += row.get(0).shape().rows();
    }
    return algebra.table(shape, dtype, at -> cells[at]).newArray();
  }

  private static void requireOneHeight(Algebra algebra, List<Matrix> row) {
    for (int i = 1; i < row.size(); i++) {
      Shape left = row.get(i - 1).shape();
      Shape right = row.get(i).shape();
      if (left.rows() != right.rows()) {
        throw algebra.error(
            "cannot put "
                + Matrix.describe(right)
                + " beside "
                + Matrix.describe(left)
                + ": their numbers of rows differ");
      }
    }
  }
}
