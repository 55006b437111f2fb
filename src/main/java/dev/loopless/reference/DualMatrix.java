package dev.loopless.reference;

import static dev.loopless.reference.Quantity.Special.ABSENT;

import dev.loopless.matrix.Shape;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** A matrix of quantities, by columns, with the arithmetic that textbook methods are written in. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record DualMatrix(DualArithmetic math, Shape shape, Quantity[] entries) {
  /** The quantity for each place. */
  interface Table {
    Quantity at(int row, int col);
  }

  DualMatrix table(int rows, int cols, Table table) {
    Shape made = new Shape(rows, cols);
    Quantity[] all = new Quantity[made.size()];
    Arrays.setAll(all, at -> table.at(made.row(at), made.col(at)));
    return new DualMatrix(math, made, all);
  }

  int rows() {
    return shape.rows();
  }

  int cols() {
    return shape.cols();
  }

  Quantity get(int row, int col) {
    return entries[shape.entry(row, col)];
  }

  void set(int row, int col, Quantity value) {
    entries[shape.entry(row, col)] = value;
  }

  double number(int row, int col) {
    return math.number(get(row, col));
  }

  /** The largest magnitude, or NaN if any entry is NaN or open. */
  double largest() {
    return Arrays.stream(entries).mapToDouble(x -> Math.abs(math.number(x))).max().orElse(0);
  }

  double epsilon() {
    return math.dtype().ulp(1);
  }

  /** That of the innermost derivative that it has slopes for. */
  int depth() {
    return Arrays.stream(entries).mapToInt(Quantity::depth).max().orElse(0);
  }

  DualMatrix map(UnaryOperator<Quantity> change) {
    return table(rows(), cols(), (row, col) -> change.apply(get(row, col)));
  }

  DualMatrix open() {
    return map(x -> math.calculator().open());
  }

  DualMatrix identity(int size) {
    return table(size, size, (row, col) -> row == col ? math.of(1) : ABSENT);
  }

  DualMatrix block(int top, int left, int rows, int cols) {
    return table(rows, cols, (row, col) -> get(top + row, left + col));
  }

  DualMatrix onTopOf(DualMatrix other) {
    return table(
        rows() + other.rows(),
        cols(),
        (row, col) -> row < rows() ? get(row, col) : other.get(row - rows(), col));
  }

  DualMatrix beside(DualMatrix other) {
    return transposed().onTopOf(other.transposed()).transposed();
  }

  DualMatrix transposed() {
    return table(cols(), rows(), (row, col) -> get(col, row));
  }

  DualMatrix plus(DualMatrix other) {
    return table(rows(), cols(), (row, col) -> math.plus(get(row, col), other.get(row, col)));
  }

  DualMatrix minus(DualMatrix other) {
    return table(rows(), cols(), (row, col) -> math.minus(get(row, col), other.get(row, col)));
  }

  DualMatrix scaled(Quantity factor) {
    return map(x -> math.times(x, factor));
  }

  DualMatrix scaled(double factor) {
    return scaled(math.of(factor));
  }

  DualMatrix over(double divisor) {
    return map(x -> math.over(x, math.of(divisor)));
  }

  DualMatrix mean(DualMatrix other) {
    return scaled(0.5).plus(other.scaled(0.5));
  }

  DualMatrix times(DualMatrix other) {
    return table(
        rows(),
        other.cols(),
        (row, col) -> {
          Quantity sum = ABSENT;
          for (int k = 0; k < cols(); k++) {
            sum = math.plus(sum, math.times(get(row, k), other.get(k, col)));
          }
          return sum;
        });
  }

  DualMatrix solve(DualMatrix sides) {
    return new DualMatrix(
        math, sides.shape, new SquareSystem(math, rows(), entries).solve(sides.entries));
  }

  DualMatrix inverse() {
    return solve(identity(rows()));
  }
}
