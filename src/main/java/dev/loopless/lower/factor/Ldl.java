package dev.loopless.lower.factor;

import dev.loopless.lower.formula.Entries;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.ScalarBuilder;
import dev.loopless.lower.formula.ScalarGraph;
import dev.loopless.lower.formula.Term;
import dev.loopless.matrix.Op.Rounding;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Cholesky's factorization as {@code L D L'} with a unit triangle, which needs no square root. */
public final class Ldl implements Factorization {
  private final ScalarGraph graph;
  private final ScalarBuilder math;
  private final DType dtype;
  private final int size;

  /** {@code L D}: the pivots, and below them the columns before their division. */
  private final Entries scaled;

  private final Entries unit;
  private final Scalar[] reciprocals;
  private final Scalar positive;

  Ldl(ScalarGraph graph, Entries matrix) {
    this.graph = graph;
    math = new ScalarBuilder(graph);
    dtype = matrix.get(0).dtype();
    size = matrix.shape().rows();
    scaled = matrix.copy();
    unit = matrix.copy();
    reciprocals = new Scalar[size];
    Scalar allPositive = math.number(DType.BOOL, 1);
    for (int col = 0; col < size; col++) {
      eliminate(col);
      graph.step(false);
      reciprocals[col] = math.apply(ScalarOp.RECIP, pivot(col));
      Scalar isPositive = math.apply(ScalarOp.CMPLT, math.number(dtype, 0), pivot(col));
      allPositive = math.apply(ScalarOp.AND, allPositive, isPositive);
      graph.step(true);
      for (int row = col + 1; row < size; row++) {
        graph.at(row, 0);
        unit.set(row, col, math.multiply(scaled.get(row, col), reciprocals[col], Rounding.FREE));
      }
    }
    positive = allPositive;
  }

  private void eliminate(int col) {
    graph.step(true);
    for (int row = col; row < size; row++) {
      graph.at(row, 0);
      List<Term> terms = new ArrayList<>(List.of(math.term(size, scaled.get(row, col))));
      for (int k = 0; k < col; k++) {
        terms.add(Term.minus(graph.role(k), unit.get(row, k), scaled.get(col, k)));
      }
      scaled.set(row, col, math.sum(dtype, terms, Rounding.FREE));
    }
  }

  public Scalar isPositiveDefinite() {
    return positive;
  }

  /** The usual factor, {@code L sqrt(D)}. */
  public Entries factor() {
    graph.step(false);
    Scalar[] roots = new Scalar[size];
    for (int k = 0; k < size; k++) {
      roots[k] = math.apply(ScalarOp.SQRT, orNaN(pivot(k)));
    }
    graph.step(true);
    return new Entries(
        unit.shape(),
        (row, col) -> {
          graph.at(row, col);
          if (row > col) {
            return math.multiply(unit.get(row, col), roots[col], Rounding.FREE);
          }
          return row == col ? roots[col] : graph.absent(dtype);
        });
  }

  @Override
  public Entries solve(Entries right, Rounding rounding) {
    Entries x = substituteForward(right);
    int[][] rows = x.presentInColumns();
    boolean[] present = new boolean[rows.length];
    for (int col = 0; col < present.length; col++) {
      present[col] = rows[col].length > 0;
    }
    for (int row = size - 1; row >= 0; row--) {
      substituteBack(x, row, present);
    }
    return x;
  }

  /** {@code L \ right}. */
  Entries substituteForward(Entries right) {
    Entries x = right.copy();
    for (int row = 0; row < size; row++) {
      Factorization.subtractKnown(graph, unit, true, x, row);
    }
    return x;
  }

  /** {@code D \ right}, whose last row is NaN after a failure. */
  Entries divide(Entries right) {
    graph.step(false);
    Scalar last = orNaN(reciprocals[size - 1]);
    graph.step(true);
    return new Entries(
        right.shape(),
        (row, col) -> {
          graph.at(row, col);
          return math.multiply(
              row == size - 1 ? last : reciprocals[row], right.get(row, col), Rounding.FREE);
        });
  }

  /**
   * After a failure every unknown must be NaN. One that uses a later unknown inherits that, so only
   * the others, usually just the last, are made to depend on the test.
   */
  private void substituteBack(Entries x, int row, boolean[] present) {
    boolean inherits = false;
    for (int k = row + 1; k < size; k++) {
      inherits |= !unit.get(k, row).isAbsent();
    }
    graph.step(false);
    Scalar reciprocal = inherits ? reciprocals[row] : orNaN(reciprocals[row]);
    Scalar zero = orNaN(math.number(dtype, 0));
    graph.step(true);
    for (int col = 0; col < present.length; col++) {
      graph.at(0, col);
      List<Term> terms = new ArrayList<>();
      terms.add(Term.plus(graph.role(size), reciprocal, x.get(row, col)));
      for (int k = size - 1; k > row; k--) {
        terms.add(Term.minus(graph.role(k), unit.get(k, row), x.get(k, col)));
      }
      Scalar unknown = math.sum(dtype, terms, Rounding.FREE);
      x.set(row, col, unknown.isAbsent() && present[col] ? zero : unknown);
    }
  }

  @Override
  public Scalar determinant() {
    return overPivots(ScalarOp.MUL, this::pivot);
  }

  @Override
  public Scalar logDeterminant() {
    graph.step(true);
    Scalar[] logarithms = new Scalar[size];
    for (int k = 0; k < size; k++) {
      graph.at(k, 0);
      logarithms[k] = math.apply(ScalarOp.LOG, pivot(k));
    }
    return overPivots(ScalarOp.ADD, k -> logarithms[k]);
  }

  private Scalar overPivots(ScalarOp op, IntFunction<Scalar> part) {
    graph.step(false);
    Scalar total = part.apply(0);
    for (int k = 1; k < size; k++) {
      total = math.apply(op, total, part.apply(k));
    }
    return orNaN(total);
  }

  private Scalar pivot(int k) {
    return math.plain(scaled.get(k, k));
  }

  private Scalar orNaN(Scalar value) {
    return math.apply(ScalarOp.WHERE, positive, value, math.number(dtype, Double.NaN));
  }
}
