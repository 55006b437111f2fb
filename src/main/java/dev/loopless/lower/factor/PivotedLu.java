package dev.loopless.lower.factor;

import dev.loopless.lower.formula.Entries;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.ScalarBuilder;
import dev.loopless.lower.formula.ScalarGraph;
import dev.loopless.lower.formula.Term;
import dev.loopless.matrix.Op.Rounding;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;

/**
 * Gaussian elimination with partial pivoting and no branches: each row below the pivot changes
 * places with it if its entry is larger. A triangular matrix is taken as it is.
 */
public final class PivotedLu implements Factorization {
  private final ScalarGraph graph;
  private final ScalarBuilder math;
  private final DType dtype;
  private final int size;
  private final Entries triangle;
  private final boolean lower;

  /** What was done to the rows, to be done again to each right-hand side. */
  private final List<Column> columns = new ArrayList<>();

  /** By row: whether it changed places with the pivot's, and how much of that it then lost. */
  private record Column(List<Scalar> swaps, List<Scalar> multipliers) {}

  PivotedLu(ScalarGraph graph, Entries matrix) {
    this.graph = graph;
    math = new ScalarBuilder(graph);
    dtype = matrix.get(0).dtype();
    size = matrix.shape().rows();
    triangle = matrix.copy();
    lower =
        Pattern.of(matrix.shape(), entry -> !matrix.get(entry).isAbsent())
            .fits(Structure.LOWER_TRIANGULAR);
    for (int k = 0; k < size - 1 && !lower; k++) {
      Column column = new Column(choosePivot(k), multipliers(k));
      columns.add(column);
      replay(column, k, triangle, k + 1);
    }
  }

  private List<Scalar> choosePivot(int k) {
    List<Scalar> swaps = new ArrayList<>();
    graph.step(false);
    for (int row = k + 1; row < size; row++) {
      Scalar pivot = triangle.get(k, k);
      Scalar rival = triangle.get(row, k);
      Scalar swap =
          rival.isAbsent() || pivot.isAbsent()
              ? math.number(DType.BOOL, rival.isAbsent() ? 0 : 1)
              : math.apply(
                  ScalarOp.CMPLT, math.apply(ScalarOp.ABS, pivot), math.apply(ScalarOp.ABS, rival));
      triangle.set(k, k, math.apply(ScalarOp.WHERE, swap, rival, pivot));
      triangle.set(row, k, math.apply(ScalarOp.WHERE, swap, pivot, rival));
      swaps.add(swap);
    }
    return swaps;
  }

  /** A zero pivot has only zeros below it. Dividing those by 1 keeps the determinant at 0. */
  private List<Scalar> multipliers(int k) {
    Scalar isZero = math.apply(ScalarOp.CMPEQ, pivot(k), math.number(dtype, 0));
    Scalar divisor = math.apply(ScalarOp.WHERE, isZero, math.number(dtype, 1), pivot(k));
    graph.step(true);
    List<Scalar> multipliers = new ArrayList<>();
    for (int row = k + 1; row < size; row++) {
      graph.at(row, 0);
      multipliers.add(math.apply(ScalarOp.FDIV, triangle.get(row, k), divisor));
    }
    return multipliers;
  }

  private void replay(Column column, int k, Entries rows, int firstCol) {
    int cols = rows.shape().cols();
    for (int row = k + 1; row < size; row++) {
      swap(column, k, row, rows, firstCol);
    }
    graph.step(true);
    for (int row = k + 1; row < size; row++) {
      Scalar multiplier = column.multipliers().get(row - k - 1);
      for (int col = firstCol; col < cols; col++) {
        graph.at(row, col);
        List<Term> terms =
            List.of(
                math.term(0, rows.get(row, col)),
                Term.minus(graph.role(1), multiplier, rows.get(k, col)));
        rows.set(row, col, math.sum(dtype, terms, Rounding.FREE));
      }
    }
  }

  private void swap(Column column, int k, int row, Entries rows, int firstCol) {
    Scalar swap = column.swaps().get(row - k - 1);
    graph.step(true);
    for (int col = firstCol; col < rows.shape().cols(); col++) {
      Scalar upper = rows.get(k, col);
      graph.at(0, col);
      rows.set(k, col, math.apply(ScalarOp.WHERE, swap, rows.get(row, col), upper));
      graph.at(1, col);
      rows.set(row, col, math.apply(ScalarOp.WHERE, swap, upper, rows.get(row, col)));
    }
  }

  @Override
  public Entries solve(Entries right, Rounding rounding) {
    Entries x = right.copy();
    for (int k = 0; k < columns.size(); k++) {
      replay(columns.get(k), k, x, 0);
    }
    substitute(triangle, lower, x, rounding);
    return x;
  }

  /** Solves with the matrix's transpose: every step of {@link #solve}, transposed, in reverse. */
  Entries solveTransposed(Entries right, Rounding rounding) {
    Entries x = right.copy();
    substitute(triangle.transposed(), !lower, x, rounding);
    replayTransposed(x);
    return x;
  }

  private void replayTransposed(Entries x) {
    for (int k = columns.size() - 1; k >= 0; k--) {
      Column column = columns.get(k);
      graph.step(true);
      for (int col = 0; col < x.shape().cols(); col++) {
        graph.at(0, col);
        List<Term> terms = new ArrayList<>(List.of(math.term(k, x.get(k, col))));
        for (int row = k + 1; row < size; row++) {
          terms.add(
              Term.minus(graph.role(row), column.multipliers().get(row - k - 1), x.get(row, col)));
        }
        x.set(k, col, math.sum(dtype, terms, Rounding.FREE));
      }
      for (int row = size - 1; row > k; row--) {
        swap(column, k, row, x, 0);
      }
    }
  }

  /** {@code det(A) * inv(A)'}, with no division by a pivot, so that any of them may be zero. */
  public Entries cofactors() {
    if (lower) {
      return signedAdjugate(triangle.transposed());
    }
    Entries cofactors = signedAdjugate(triangle).transposed();
    replayTransposed(cofactors);
    return cofactors;
  }

  /**
   * {@code det(A) * inv(U)} for the upper triangle {@code U}. Entry (i, j) is the product of the
   * pivots before i, that of the pivots after j, and entry (i, j) of {@code inv(V)}. There {@code
   * V} has ones on its diagonal, and above it each entry of {@code U} times the pivots between its
   * row and its column.
   */
  private Entries signedAdjugate(Entries upper) {
    graph.step(false);
    Scalar one = math.number(dtype, 1);
    Scalar[] before = new Scalar[size];
    Scalar[] after = new Scalar[size];
    before[0] = math.apply(ScalarOp.WHERE, hasOddSwaps(), math.negate(one), one);
    after[size - 1] = one;
    for (int k = 1; k < size; k++) {
      before[k] = times(before[k - 1], pivot(k - 1));
      after[size - 1 - k] = times(after[size - k], pivot(size - k));
    }
    Entries unit = upper.copy();
    for (int row = 0; row < size; row++) {
      Scalar between = one;
      for (int col = row + 1; col < size; col++) {
        unit.set(row, col, times(upper.get(row, col), between));
        between = times(between, pivot(col));
      }
    }
    Entries x =
        new Entries(upper.shape(), (row, col) -> row == col ? after[col] : graph.absent(dtype));
    for (int row = size - 1; row >= 0; row--) {
      Factorization.subtractKnown(graph, unit, false, x, row);
    }
    graph.step(true);
    return new Entries(
        upper.shape(),
        (row, col) -> {
          graph.at(row, col);
          return times(before[row], x.get(row, col));
        });
  }

  private Scalar times(Scalar a, Scalar b) {
    return math.multiply(a, b, Rounding.FREE);
  }

  private void substitute(Entries matrix, boolean downward, Entries x, Rounding rounding) {
    for (int step = 0; step < size; step++) {
      int row = downward ? step : size - 1 - step;
      Factorization.subtractKnown(graph, matrix, downward, x, row);
      graph.step(false);
      Scalar reciprocal = math.apply(ScalarOp.RECIP, pivot(row));
      graph.step(true);
      for (int col = 0; col < x.shape().cols(); col++) {
        graph.at(0, col);
        x.set(
            row,
            col,
            rounding == Rounding.FREE
                ? math.multiply(reciprocal, x.get(row, col), rounding)
                : math.apply(ScalarOp.FDIV, x.get(row, col), pivot(row)));
      }
    }
  }

  @Override
  public Scalar determinant() {
    graph.step(false);
    Scalar product = pivot(0);
    for (int k = 1; k < size; k++) {
      product = math.apply(ScalarOp.MUL, product, pivot(k));
    }
    Scalar opposite = math.apply(ScalarOp.SUB, math.number(dtype, 0), product);
    return math.apply(ScalarOp.WHERE, hasOddSwaps(), opposite, product);
  }

  @Override
  public Scalar logDeterminant() {
    graph.step(false);
    Scalar negative = hasOddSwaps();
    List<Term> logarithms = new ArrayList<>();
    for (int k = 0; k < size; k++) {
      Scalar below = math.apply(ScalarOp.CMPLT, pivot(k), math.number(dtype, 0));
      negative = math.apply(ScalarOp.XOR, negative, below);
      logarithms.add(math.term(k, math.apply(ScalarOp.LOG, math.apply(ScalarOp.ABS, pivot(k)))));
    }
    Scalar total = math.sum(dtype, logarithms, Rounding.FREE);
    Scalar regular =
        math.apply(ScalarOp.CMPLT, math.number(dtype, Double.NEGATIVE_INFINITY), total);
    return math.apply(
        ScalarOp.WHERE,
        math.apply(ScalarOp.AND, negative, regular),
        math.number(dtype, Double.NaN),
        total);
  }

  private Scalar hasOddSwaps() {
    Scalar odd = math.number(DType.BOOL, 0);
    for (Column column : columns) {
      for (Scalar swap : column.swaps()) {
        odd = math.apply(ScalarOp.XOR, odd, swap);
      }
    }
    return odd;
  }

  private Scalar pivot(int k) {
    return math.plain(triangle.get(k, k));
  }
}
