package dev.loopless.front.math;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;

/** Matrices made of another's entries and structural zeros, with no arithmetic. */
public final class Rearrangements {
  private Rearrangements() {}

  public static Matrix diagonalOf(Algebra algebra, Matrix matrix, long above) {
    Shape shape = matrix.shape();
    int top = (int) -Math.max(-shape.rows(), Math.min(0, above));
    int left = (int) Math.min(shape.cols(), Math.max(0, above));
    Shape vector = new Shape(Math.min(shape.rows() - top, shape.cols() - left), 1);
    return algebra.pick(vector, matrix, at -> shape.entry(top + at, left + at));
  }

  public static Matrix onDiagonal(Algebra algebra, Matrix vector) {
    Shape shape = algebra.shape(vector.size(), vector.size());
    return algebra.pick(shape, vector, at -> shape.row(at) == shape.col(at) ? shape.row(at) : -1);
  }

  public static Matrix symmetric(Algebra algebra, Matrix square, boolean fromUpper) {
    Shape shape = square.shape();
    return algebra.pick(
        shape,
        square,
        at -> fromUpper ? Math.max(at, shape.mirror(at)) : Math.min(at, shape.mirror(at)));
  }

  /** Keeps the entries on one side of a diagonal: below it if the side is 1, above it if -1. */
  public static Matrix band(Algebra algebra, Matrix matrix, long above, int side) {
    Shape shape = matrix.shape();
    return algebra.pick(
        shape,
        matrix,
        at -> side * Long.compare(shape.col(at) - shape.row(at), above) > 0 ? -1 : at);
  }

  /** Keeps the entries that a structure allows. */
  public static Matrix restricted(Algebra algebra, Matrix matrix, Structure structure) {
    Shape shape = matrix.shape();
    return algebra.pick(
        shape, matrix, at -> structure.isZero(shape.row(at), shape.col(at)) ? -1 : at);
  }

  /** Copies of a matrix, so many down and so many across. */
  public static Matrix repeat(Algebra algebra, Matrix matrix, Shape counts) {
    Shape tile = matrix.shape();
    Shape shape =
        algebra.shape((long) tile.rows() * counts.rows(), (long) tile.cols() * counts.cols());
    return algebra.pick(
        shape, matrix, at -> tile.entry(shape.row(at) % tile.rows(), shape.col(at) % tile.cols()));
  }
}
