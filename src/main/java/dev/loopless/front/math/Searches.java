package dev.loopless.front.math;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.COPYSIGN;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.function.UnaryOperator;

/** Searches of sorted vectors, in the order that puts -0.0 before 0.0, and NaN last. */
public final class Searches {
  /** Up to so many constants are all compared at once, which needs no table and no waiting. */
  private static final int MOST_COMPARED = 8;

  private Searches() {}

  /** How many entries of a sorted vector come before a number, or before it and level with it. */
  public static Matrix rank(Algebra algebra, Matrix vector, Matrix number, boolean countsEqual) {
    DType dtype = algebra.common(List.of(vector, number, Matrix.integer(0)));
    Matrix sorted = algebra.plain(algebra.cast(vector, dtype));
    Matrix x = algebra.cast(number, dtype);
    UnaryOperator<Matrix> counts = counts(algebra, sorted, x, countsEqual);
    if (sorted.size() == 0) {
      return Matrix.integer(0);
    } else if (!sorted.isConstant() || x.isConstant() || sorted.size() <= MOST_COMPARED) {
      return Reductions.sum(algebra, counts.apply(sorted));
    }
    // The answer lies between rank and rank + open. Each probe halves what is open, without a
    // branch.
    Op.Lookup table = algebra.lookupIn(sorted);
    Matrix rank = Matrix.integer(0);
    for (int open = sorted.size(); open > 0; open /= 2) {
      int step = (open + 1) / 2;
      Matrix at = step == 1 ? rank : algebra.map(ADD, rank, Matrix.integer(step - 1));
      Matrix probe = algebra.node(table, at);
      rank =
          algebra.map(
              WHERE, counts.apply(probe), algebra.map(ADD, rank, Matrix.integer(step)), rank);
    }
    return rank;
  }

  /** Tells which of some entries of the vector count. Ordinary constants take one comparison. */
  private static UnaryOperator<Matrix> counts(
      Algebra algebra, Matrix sorted, Matrix x, boolean countsEqual) {
    if (x.dtype().isFloat() && (!sorted.isConstant() || sorted.hasCell(Searches::isUnusual))) {
      return entries ->
          countsEqual ? algebra.map(NOT, isLess(algebra, x, entries)) : isLess(algebra, entries, x);
    } else if (!countsEqual) {
      return entries -> algebra.map(NOT, algebra.map(CMPLE, x, entries));
    }
    // Among such constants, -0.0 ranks as the negative number nearest to 0 does.
    Matrix key =
        x.dtype().isFloat() && sorted.hasCell(cell -> cell.bits() == 0)
            ? algebra.map(WHERE, isMinusZero(algebra, x), algebra.real(-x.dtype().ulp(0)), x)
            : x;
    return entries -> algebra.map(NOT, algebra.map(CMPLT, key, entries));
  }

  private static boolean isUnusual(Cell constant) {
    return constant.bits() == DType.F64.encode(-0.0)
        || Double.isNaN(DType.F64.decode(constant.bits()));
  }

  private static Matrix isLess(Algebra algebra, Matrix a, Matrix b) {
    Matrix plainly =
        algebra.map(AND, algebra.map(CMPEQ, a, a), algebra.map(NOT, algebra.map(CMPLE, b, a)));
    Matrix plusZero =
        algebra.map(
            AND, algebra.map(CMPEQ, b, algebra.real(0)), algebra.map(NOT, isMinusZero(algebra, b)));
    return algebra.map(OR, plainly, algebra.map(AND, isMinusZero(algebra, a), plusZero));
  }

  /** The sign of a NaN is never read, since processors differ in it. */
  private static Matrix isMinusZero(Algebra algebra, Matrix x) {
    Matrix one = algebra.real(1);
    Matrix zero = algebra.map(WHERE, algebra.map(CMPEQ, x, algebra.real(0)), x, one);
    return algebra.map(CMPLT, algebra.map(COPYSIGN, one, zero), algebra.real(0));
  }
}
