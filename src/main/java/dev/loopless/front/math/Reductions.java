package dev.loopless.front.math;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Combines the entries of a matrix into one. */
public final class Reductions {
  private Reductions() {}

  public static Matrix sum(Algebra algebra, Matrix entries) {
    Matrix numbers = entries.dtype() == DType.BOOL ? algebra.cast(entries, DType.I64) : entries;
    return numbers.size() <= 1 || numbers.isConstant()
        ? fold(algebra, ADD, numbers, Matrix.scalar(numbers.dtype(), Cell.Structural.ZERO))
        : algebra.node(new Op.Sum(), numbers);
  }

  /** Combines neighbours in a balanced tree, which keeps their order and shortens the wait. */
  public static Matrix fold(
      Algebra algebra, ScalarOp op, Matrix entries, @Nullable Matrix ifEmpty) {
    if (entries.size() > 0) {
      return fold(algebra, op, entries, 0, entries.size());
    } else if (ifEmpty == null) {
      throw algebra.error("an empty collection has no greatest or least item");
    }
    return ifEmpty;
  }

  private static Matrix fold(Algebra algebra, ScalarOp op, Matrix entries, int from, int to) {
    int middle = (from + to) / 2;
    return middle == from
        ? entries.entry(from)
        : algebra.map(
            op, fold(algebra, op, entries, from, middle), fold(algebra, op, entries, middle, to));
  }

  /** Reduces each column if it goes down, and else each row. */
  public static Matrix along(
      Algebra algebra, Matrix matrix, boolean down, UnaryOperator<Matrix> reduction) {
    Shape shape = matrix.shape();
    Shape line = new Shape(down ? shape.rows() : shape.cols(), 1);
    Shape result = down ? new Shape(1, shape.cols()) : new Shape(shape.rows(), 1);
    List<Matrix> reduced =
        IntStream.range(0, result.size())
            .mapToObj(
                i ->
                    algebra.pick(
                        line, matrix, at -> down ? shape.entry(at, i) : shape.entry(i, at)))
            .map(reduction)
            .toList();
    return Concatenation.scalars(algebra, reduced, result);
  }

  public static Matrix norm(Algebra algebra, Matrix x) {
    return x.size() == 0 ? algebra.real(0) : algebra.node(new Op.Norm(), algebra.floats(x));
  }

  /** The p-norm of all entries, which are floats. */
  public static Matrix norm(Algebra algebra, Matrix x, double p) {
    if (p == 2) {
      return norm(algebra, x);
    } else if (p == 1) {
      return sum(algebra, algebra.map(ABS, x));
    } else if (!(p > 1)) {
      throw algebra.error("a norm with p below 1 is not supported");
    }
    Matrix sizes = algebra.map(ABS, x);
    Matrix largest = fold(algebra, MAX, sizes, algebra.real(0));
    if (Double.isInfinite(p)) {
      return largest;
    }
    // Dividing by the largest entry keeps the powers in range.
    Matrix powers = algebra.map(POW, algebra.map(FDIV, sizes, largest), algebra.real(p));
    Matrix root = algebra.map(POW, sum(algebra, powers), algebra.real(1 / p));
    Matrix scales =
        algebra.map(
            AND,
            algebra.map(CMPLT, algebra.real(0), largest),
            ScalarMath.isFinite(algebra, largest));
    return algebra.map(WHERE, scales, algebra.map(MUL, largest, root), largest);
  }
}
