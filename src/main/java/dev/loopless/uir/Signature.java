package dev.loopless.uir;

import java.util.List;

/**
 * What a kernel's header tells its callers beyond the C types.
 *
 * @param documentation the user's docstring, or empty
 * @param matrices one for each parameter, in order
 */
public record Signature(String documentation, Layout layout, List<Matrix> matrices) {
  /**
   * The matrix that a buffer holds.
   *
   * @param structure in words, such as "symmetric" or "lower triangular"; empty if dense
   */
  public record Matrix(int rows, int cols, String structure, Storage storage) {
    /** The number of cells in the buffer. */
    public int size() {
      return switch (storage) {
        case FULL -> rows * cols;
        case DIAGONAL -> rows;
        case UPPER, LOWER -> rows * (rows + 1) / 2;
      };
    }

    /** The cell of an entry, counting from 0, or -1 if it is not stored. */
    public int offset(int row, int col, Layout layout) {
      return switch (storage) {
        case FULL -> layout == Layout.COL ? row + col * rows : row * cols + col;
        case DIAGONAL -> row == col ? row : -1;
        case UPPER -> row <= col ? row + col * (col + 1) / 2 : -1;
        case LOWER -> row >= col ? row + col * (2 * rows - col - 1) / 2 : -1;
      };
    }
  }

  /** Which entries are stored. Triangles are in LAPACK's packed order under either layout. */
  public enum Storage {
    FULL,
    DIAGONAL,
    UPPER,
    LOWER
  }
}
