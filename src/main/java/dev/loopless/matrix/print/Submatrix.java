package dev.loopless.matrix.print;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Shape;
import org.jspecify.annotations.Nullable;

/** The part of a matrix that starts at one entry, perhaps transposed. */
record Submatrix(Entry corner, boolean transposed) {
  Expr matrix() {
    return corner.matrix();
  }

  /** The entry at a place of the slice, or null past the matrix's edge. */
  @Nullable Entry at(int row, int col) {
    Shape shape = matrix().shape();
    int down = shape.row(corner.index()) + (transposed ? col : row);
    int across = shape.col(corner.index()) + (transposed ? row : col);
    return down < shape.rows() && across < shape.cols()
        ? new Entry(matrix(), shape.entry(down, across))
        : null;
  }

  /** Prints a slice of the given size, given how the whole matrix is written. */
  Text print(Text whole, Shape size) {
    Shape shape = matrix().shape();
    Shape taken = transposed ? size.transposed() : size;
    String rows = range(shape.row(corner.index()), taken.rows(), shape.rows());
    String cols = range(shape.col(corner.index()), taken.cols(), shape.cols());
    if (taken.equals(shape)) {
      return transposed && !size.isScalar() ? whole.suffix("'") : whole;
    }
    String index = shape.cols() == 1 ? rows : shape.rows() == 1 ? cols : rows + ", " + cols;
    Text part = whole.suffix("[" + index + "]");
    // Indexing one row gives a column.
    boolean turn = taken.rows() == 1 ? size.cols() > 1 : transposed;
    return turn ? part.suffix("'") : part;
  }

  private static String range(int first, int count, int all) {
    return count == 1
        ? Integer.toString(first + 1)
        : count == all ? ":" : (first + 1) + ":" + (first + count);
  }
}
