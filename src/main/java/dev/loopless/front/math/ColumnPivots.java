package dev.loopless.front.math;

import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.OR;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;

/** The order in which QR with column pivoting takes the columns of a matrix. */
public final class ColumnPivots {
  private ColumnPivots() {}

  /**
   * The zeros and ones that a matrix is multiplied by to give its first pivots. Each is the column
   * that is longest outside the span of those before it, and the first of equals.
   */
  public static Matrix of(Algebra algebra, Matrix a, int count) {
    int n = a.shape().cols();
    Formula rest = new Formula(algebra, SuppliedSlopes.ignored(algebra, a));
    Formula places = rest.of(algebra.floats(new Value.Range(0, 1, n).numbers(algebra)));
    Formula taken = rest.of(algebra.zeros(DType.BOOL, new Shape(n, 1)));
    List<Matrix> picks = new ArrayList<>();
    while (picks.size() < count) {
      Matrix norms =
          Reductions.along(
              algebra, rest.matrix(), true, column -> Reductions.norm(algebra, column));
      Formula lengths = taken.choose(rest.of(-1), rest.of(algebra.transpose(norms)));
      Formula longest = rest.of(Reductions.fold(algebra, MAX, lengths.matrix(), null));
      Formula first =
          rest.of(
              Reductions.fold(
                  algebra, MIN, lengths.is(longest).choose(places, rest.of(n)).matrix(), null));
      Matrix pick = algebra.floats(places.is(first).matrix());
      Formula column = rest.of(Products.product(algebra, List.of(rest.matrix(), pick)));
      Matrix unit = column.over(longest.is(0).choose(rest.of(1), longest)).matrix();
      rest =
          rest.minus(
              rest.of(
                  Products.product(
                      algebra, List.of(unit, algebra.transpose(unit), rest.matrix()))));
      taken = taken.apply(OR, places.is(first));
      picks.add(pick);
    }
    return Concatenation.join(algebra, List.of(picks), count);
  }
}
