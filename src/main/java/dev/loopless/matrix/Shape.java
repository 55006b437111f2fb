package dev.loopless.matrix;

/** Rows by columns. An n×1 matrix is a vector and 1×1 a scalar. Entries are numbered by columns. */
public record Shape(int rows, int cols) {
  public static final Shape SCALAR = new Shape(1, 1);

  public int size() {
    return rows * cols;
  }

  public boolean isScalar() {
    return rows == 1 && cols == 1;
  }

  public boolean isSquare() {
    return rows == cols;
  }

  public Shape transposed() {
    return new Shape(cols, rows);
  }

  public int entry(int row, int col) {
    return row + col * rows;
  }

  public int row(int entry) {
    return entry % rows;
  }

  public int col(int entry) {
    return entry / rows;
  }

  /** Where an entry goes in the transpose. */
  public int mirror(int entry) {
    return col(entry) + row(entry) * cols;
  }

  /** The entry of this shape that broadcasting puts at an entry of a larger one. */
  public int broadcastEntry(Shape larger, int entry) {
    return entry(rows == 1 ? 0 : larger.row(entry), cols == 1 ? 0 : larger.col(entry));
  }

  @Override
  public String toString() {
    return rows + "×" + cols;
  }

  /** How the source picks an entry, as in {@code [2,3]}. Empty for a scalar. */
  public String subscript(int entry) {
    return isScalar()
        ? ""
        : "[" + (row(entry) + 1) + (cols == 1 ? "" : "," + (col(entry) + 1)) + "]";
  }
}
