package dev.loopless.front.value;

import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The entries that indices select, numbered by columns from 0, in the shape that they are read in.
 *
 * @param isSingle whether every index is a number, so that no array is made
 */
public record Selection(@Override Shape shape, IntUnaryOperator entry, @Override boolean isSingle)
    implements Selector {
  public static Selection all(int extent) {
    return new Selection(new Shape(extent, 1), at -> at, false);
  }

  /** Integers that count from 1 along one axis. {@code role} names one of them, as in "row". */
  public static Selection of(
      Algebra algebra, Values numbers, int extent, String role, boolean isSingle) {
    for (int at = 0; at < numbers.shape().size(); at++) {
      long number = numbers.get(at);
      if (number < 1 || number > extent) {
        String message = role + " " + number + " is out of bounds: it is outside 1:" + extent;
        throw number > 0
            ? algebra.error(message)
            : algebra.error(message, "indices start at 1, and the last is end");
      }
    }
    return new Selection(numbers.shape(), at -> (int) numbers.get(at) - 1, isSingle);
  }

  /** Where some rows and columns of a matrix meet. */
  public static Selection block(Algebra algebra, Shape matrix, Selection rows, Selection cols) {
    Shape block = algebra.shape(rows.shape.size(), cols.shape.size());
    return new Selection(
        block,
        at ->
            matrix.entry(
                rows.entry.applyAsInt(block.row(at)), cols.entry.applyAsInt(block.col(at))),
        rows.isSingle && cols.isSingle);
  }

  @Override
  public IntStream candidates() {
    return IntStream.range(0, shape.size()).map(entry);
  }

  @Override
  public Matrix read(Algebra algebra, Matrix matrix) {
    return isSingle
        ? matrix.entry(entry.applyAsInt(0))
        : algebra.pick(shape, matrix, entry).newArray();
  }

  @Override
  public Matrix write(Algebra algebra, Matrix matrix, IntFunction<Cell> cell) {
    algebra.steps().take(shape.size() + (matrix.whole() == null ? 0 : matrix.size()));
    Matrix result = matrix;
    for (int at = 0; at < shape.size(); at++) {
      result = result.with(entry.applyAsInt(at), cell.apply(at));
    }
    return result;
  }
}
