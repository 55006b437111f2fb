package dev.loopless.front.math;

import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.testing.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** A matrix of doubles, for checking results. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Doubles(Shape shape, double[] entries) {
  static Doubles of(int rows, int cols, ToDoubleBiFunction<Integer, Integer> entry) {
    Shape shape = new Shape(rows, cols);
    double[] entries = new double[shape.size()];
    Arrays.setAll(entries, at -> entry.applyAsDouble(shape.row(at), shape.col(at)));
    return new Doubles(shape, entries);
  }

  static Doubles of(Values values) {
    return new Doubles(values.shape(), Kernels.entries(List.of(values)));
  }

  static Doubles identity(int n) {
    return of(n, n, (i, j) -> i.equals(j) ? 1 : 0);
  }

  Values as(DType dtype) {
    return new Values(shape, dtype, at -> dtype.encode(entries[at]));
  }

  double get(int row, int col) {
    return entries[shape.entry(row, col)];
  }

  Doubles map(DoubleUnaryOperator change) {
    return new Doubles(shape, Arrays.stream(entries).map(change).toArray());
  }

  Doubles transposed() {
    return of(shape.cols(), shape.rows(), (i, j) -> get(j, i));
  }

  Doubles diagonalMatrix() {
    return of(entries.length, entries.length, (i, j) -> i.equals(j) ? entries[i] : 0);
  }

  Doubles times(Doubles other) {
    return of(
        shape.rows(),
        other.shape.cols(),
        (i, j) ->
            IntStream.range(0, shape.cols()).mapToDouble(k -> get(i, k) * other.get(k, j)).sum());
  }

  Doubles minus(Doubles other) {
    return of(shape.rows(), shape.cols(), (i, j) -> get(i, j) - other.get(i, j));
  }

  double norm() {
    return Math.sqrt(Arrays.stream(entries).map(x -> x * x).sum());
  }
}
