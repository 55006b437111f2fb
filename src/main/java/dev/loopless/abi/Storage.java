package dev.loopless.abi;

/** Which entries of a matrix its array holds, and in what order. */
public enum Storage {
  /** All, column after column. */
  COLUMNS,
  /** All, row after row. */
  ROWS,
  DIAGONAL,
  /** The upper triangle, column after column, as LAPACK packs it. */
  UPPER,
  /** The lower triangle, likewise. */
  LOWER,
  /** Those that are present, column after column: the values of the CSC form. */
  SPARSE
}
