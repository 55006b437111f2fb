package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.COPYSIGN;

import java.util.ArrayList;
import java.util.List;

/** Makes the first columns of a matrix upper triangular by reflections, with LAPACK's signs. */
final class Householder {
  /** {@code I - weight * normal * normal'}, on the rows from {@code first} on. */
  private record Reflection(int first, Mat normal, Mat weight) {
    Mat applyTo(Mat matrix, int firstColumn) {
      Mat part = matrix.rowsFrom(first).colsFrom(firstColumn);
      Mat along = normal.transposed().times(part).scaled(weight);
      return matrix.replacing(first, firstColumn, part.minus(normal.times(along)));
    }
  }

  private final List<Reflection> reflections = new ArrayList<>();
  private final int columns;
  private Mat reduced;

  /** Any further columns are reflected along with the first ones, which are no more than rows. */
  Householder(Mat matrix, int columns) {
    this.columns = columns;
    reduced = matrix;
    for (int k = 0; k < Math.min(columns, matrix.rows() - 1); k++) {
      Mat column = reduced.col(k).rowsFrom(k);
      if (!column.rowsFrom(1).isAbsent()) {
        clear(k, column);
      }
    }
  }

  /** {@code Q' * matrix}, whose first columns are {@code R}. */
  Mat reduced() {
    return reduced.top(columns);
  }

  /** The thin {@code Q}. */
  Mat basis() {
    Mat q = reduced.zeros(reduced.rows(), columns).replacing(0, 0, reduced.identity(columns));
    for (int i = reflections.size() - 1; i >= 0; i--) {
      q = reflections.get(i).applyTo(q, reflections.get(i).first);
    }
    return q;
  }

  private void clear(int k, Mat column) {
    // A column near underflow, which is what a low rank leaves, has too few digits in its length.
    Mat below = column.rowsFrom(1).abs().sum();
    double boost = 1 / (column.epsilon() * column.epsilon());
    Mat faint = below.plus(column.top(1).abs()).below(column.number(column.leastNormal() * boost));
    Mat one = column.number(1);
    Mat x = column.scaled(faint.choose(column.number(boost), one));
    Mat length = x.norm().map(COPYSIGN, x.top(1));
    Mat head = x.top(1).plus(length);

    Mat clearAlready = below.isZero();
    Mat normal = one.onTopOf(x.rowsFrom(1).scaled(clearAlready.choose(one, head).reciprocal()));
    Reflection reflection =
        new Reflection(k, normal, clearAlready.choose(x.number(0), head.over(length)));
    reflections.add(reflection);
    if (k + 1 < reduced.cols()) {
      reduced = reflection.applyTo(reduced, k + 1);
    }
    Mat pivot = length.scaled(faint.choose(x.number(-1 / boost), x.number(-1)));
    reduced =
        reduced.replacing(
            k, k, clearAlready.choose(column.top(1), pivot).onTopOf(x.zeros(x.rows() - 1, 1)));
  }
}
