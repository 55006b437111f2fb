package dev.loopless.front.value;

import dev.loopless.matrix.Shape;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The entries of an array that some indices stand for, whether or not compile time knows those. */
public interface Selector {
  /** The shape in which they are read. */
  Shape shape();

  /** Whether every index is a number, so that no array is made. */
  boolean isSingle();

  /** Every entry that may be among them, numbered by columns from 0. */
  IntStream candidates();

  Matrix read(Algebra algebra, Matrix matrix);

  /** A matrix with these entries replaced, in order, by cells of its dtype. */
  Matrix write(Algebra algebra, Matrix matrix, IntFunction<Cell> cell);
}
