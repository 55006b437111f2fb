package dev.loopless.uir;

/** The order of a matrix's entries in a buffer. */
public enum Layout {
  /** Column after column, as in Julia, Eigen and BLAS. */
  COL,
  /** Row after row, as in a C array. */
  ROW
}
